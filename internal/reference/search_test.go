package reference_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/gridjudge/gridjudge/internal/reference"
)

func TestStreamsAreValidSolvedAndSeeded(t *testing.T) {
	t.Parallel()
	for _, name := range names {
		problem := lookup(t, name)
		smallest, largest := problem.SizeRange()
		for _, size := range []int{0, 1, 2, 3, 4, 5, 6, 7, 9, 13, 30, 51} {
			inputs := first(18, problem.Stream(size, 7))
			for _, input := range inputs {
				mustBeValid(t, name, input)
				mustBeSolved(t, name, input)
				if got := input.Size(); max(got.Rows, got.Columns) != min(max(size, smallest), largest) {
					t.Fatalf("%s at size %d gives %v", name, size, got)
				}
			}
		}
		tenth := func(seed uint64) []byte { return first(10, problem.Stream(9, seed))[9].Text() }
		if once, again, other := tenth(1), tenth(1), tenth(2); !bytes.Equal(once, again) || bytes.Equal(once, other) {
			t.Errorf("%s: the stream does not follow its seed", name)
		}
	}
}

func TestStreamsHaveEveryBudgetAndUnreachableGoals(t *testing.T) {
	for name, wantBudgets := range map[string]int{"1938": 1, "14442": 10} {
		budgets, unreachable := map[int]bool{}, 0
		for _, input := range first(100, lookup(t, name).Stream(8, 1)) {
			budgets[input.Size().Budget] = true
			if input.Answer() <= 0 {
				unreachable++
			}
		}
		if len(budgets) != wantBudgets || unreachable < 5 || unreachable > 40 {
			t.Errorf("%s: budgets %v, and %d of 100 unreachable", name, budgets, unreachable)
		}
	}
}

func TestStreamsProvokeMistakesThatShrinkToTinyGrids(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		name      string
		mistake   mistake
		mostCells int
	}{
		{"14442", oneVisitedArray, 16},
		{"14442", visitedByAnyWall, 16},
		{"14442", tenLayers, 16},
		{"14442", oneBreakTooMany, 4},
		{"14442", neverUp, 16},
		{"14442", neverLeft, 16},
		{"1938", turnIgnoresCorners, 25},
		{"1938", slideChecksMiddle, 16},
		{"1938", visitedByMiddle, 16},
		{"1938", goalByMiddle, 16},
		{"1938", goalOnlyBySlide, 16},
	} {
		fails := func(input reference.Input) bool { return textbook(c.name, input.Text(), c.mistake) != input.Answer() }
		var cells []int
		for seed := range uint64(5) {
			inputs := first(60, lookup(t, c.name).Stream(7, seed))
			found := slices.IndexFunc(inputs, fails)
			if found < 0 {
				t.Errorf("%s: not provoked with seed %d", c.mistake, seed)
				continue
			}
			cells = append(cells, shrink(inputs[found], fails).Size().Cells())
		}
		if slices.Sort(cells); len(cells) > 0 && cells[len(cells)/2] > c.mostCells {
			t.Errorf("%s: shrunk to %v cells, want a median of at most %d", c.mistake, cells, c.mostCells)
		}
	}
}

func shrink(input reference.Input, fails func(reference.Input) bool) reference.Input {
	for smaller := range input.Smaller() {
		if fails(smaller) {
			return shrink(smaller, fails)
		}
	}
	return input
}

func TestSmallerInputsAreValidDistinctAndSmaller(t *testing.T) {
	weight := func(input reference.Input) []int {
		return []int{input.Size().Cells(), input.Scene().BlockedCount(), input.Size().Budget}
	}
	for _, name := range names {
		for size := 1; size <= 8; size++ {
			for _, input := range first(10, lookup(t, name).Stream(size, 3)) {
				before, seen := input.Text(), map[string]bool{}
				for smaller := range input.Smaller() {
					mustBeValid(t, name, smaller)
					if seen[string(smaller.Text())] || slices.Compare(weight(smaller), weight(input)) >= 0 {
						t.Fatalf("%s\nyields\n%s", before, smaller.Text())
					}
					seen[string(smaller.Text())] = true
				}
				if !bytes.Equal(input.Text(), before) {
					t.Fatalf("shrinking changed\n%s", before)
				}
			}
		}
	}
}

func TestSmallerOffersEverySingleCut(t *testing.T) {
	var got []string
	for smaller := range parse(t, "14442", "2 3 2/011/100").Smaller() {
		got = append(got, string(smaller.Text()))
	}
	for _, want := range []string{
		"1 3 2/010", "1 3 2/000", "2 2 2/01/00", "2 2 2/01/10",
		"2 3 2/001/100", "2 3 2/010/100", "2 3 2/011/000", "2 3 1/011/100", "2 2 1/01/10",
	} {
		if !slices.Contains(got, string(lines(want))) {
			t.Errorf("%s is missing from %q", want, got)
		}
	}
}

func TestAFullSizeGridShrinksByHalvesFirst(t *testing.T) {
	input := generate(t, "14442", "random-30", 1000, 1)
	if got := first(1, input.Smaller())[0].Size().String(); got != "500×1000, K = 10" {
		t.Errorf("the first cut leaves %s", got)
	}
	long := func(input reference.Input) bool { return input.Size().Columns > 300 }
	if got := shrink(input, long).Size().String(); got != "1×301, K = 1" {
		t.Errorf("shrunk to %s", got)
	}
}
