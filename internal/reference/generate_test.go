package reference_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/gridjudge/gridjudge/internal/model"
)

func TestEveryFamilyIsValidAndSolvedAtEverySmallSize(t *testing.T) {
	t.Parallel()
	for _, name := range names {
		problem := lookup(t, name)
		smallest, _ := problem.SizeRange()
		for _, family := range problem.Families() {
			for size := smallest; size <= 26; size++ {
				for seed := range uint64(3) {
					input := generate(t, name, family.Name, size, seed)
					mustBeValid(t, name, input)
					mustBeSolved(t, name, input)
					if got := input.Size(); max(got.Rows, got.Columns) != size {
						t.Fatalf("%s of size %d is %v", family.Name, size, got)
					}
				}
			}
		}
	}
}

var fullSizeAnswers = map[string]int{
	"empty": 1999, "sealed": -1, "snake": 83917, "comb": 479521,
	"waves": 1999, "random-10": 1999, "random-30": 1999, "random-42": -1,
}

func TestFullSizeFamiliesHaveTheirKnownAnswers(t *testing.T) {
	t.Parallel()
	for family, want := range fullSizeAnswers {
		input := generate(t, "14442", family, 1000, 1)
		if got := input.Answer(); got != want || input.Size().String() != "1000×1000, K = 10" {
			t.Errorf("%s (%v) = %d, want %d", family, input.Size(), got, want)
		}
	}
}

func TestTheLongestRouteReplays(t *testing.T) {
	t.Parallel()
	input := generate(t, "14442", "comb", 1000, 1)
	route, _ := input.Route()
	if replay := input.Replay(route); !replay.Fault.IsZero() || replay.Answer != fullSizeAnswers["comb"] {
		t.Errorf("the route amounts to %d (%v)", replay.Answer, replay.Fault)
	}
}

func TestFamiliesKeepTheirPromises(t *testing.T) {
	t.Parallel()
	for seed := range uint64(5) {
		route := func(name, family string) string {
			moves, _ := generate(t, name, family, 40, seed).Route()
			return moves
		}
		needsAllBreaks := func(family string) bool {
			input := generate(t, "14442", family, 40, seed)
			poorer, ok := input.WithBudget(input.Size().Budget - 1)
			return input.Answer() > 0 && (!ok || poorer.Answer() == -1)
		}
		for promise, kept := range map[string]bool{
			"tight":        needsAllBreaks("tight"),
			"whole-budget": needsAllBreaks("whole-budget"),
			"over-budget":  textbook("14442", generate(t, "14442", "over-budget", 40, seed).Text(), oneBreakTooMany) == 79 && route("14442", "over-budget") == "",
			"double-back":  strings.Contains(route("14442", "double-back"), "U") && strings.Contains(route("14442", "double-back"), "L"),
			"sealed":       route("1938", "sealed") == "",
			"no-turn":      route("1938", "no-turn") == "",
			"turns":        strings.Count(route("1938", "turns"), "T") >= 15,
			"last-turn":    strings.HasSuffix(route("1938", "last-turn"), "T"),
		} {
			if !kept {
				t.Errorf("%s with seed %d", promise, seed)
			}
		}
	}
}

// Recipes are stored, so a line of the file may be added but never changed.
func TestFamiliesNeverChange(t *testing.T) {
	t.Parallel()
	var got strings.Builder
	for _, name := range names {
		for _, family := range lookup(t, name).Families() {
			smallest, largest := lookup(t, name).SizeRange()
			hash := sha256.New()
			for i, size := range []int{smallest, 5, 12, 33, min(largest, 250)} {
				hash.Write(generate(t, name, family.Name, size, uint64(i)<<60|1).Text())
			}
			fmt.Fprintf(&got, "%s %s %.8x\n", name, family.Name, hash.Sum(nil))
		}
	}
	want, err := os.ReadFile("testdata/families.txt")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Error(diff)
	}
}

func TestBadRecipesAreNamed(t *testing.T) {
	for want, recipe := range map[string]model.Recipe{
		"the grid size is 3, expected 4 to 50":                           {Family: "maze", Size: 3},
		"the grid size is 51, expected 4 to 50":                          {Family: "maze", Size: 51},
		"there is no family of grids named “comb”; choose from random, ": {Family: "comb", Size: 9},
	} {
		if _, err := lookup(t, "1938").Generate(recipe); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%+v: got %v, want %s", recipe, err, want)
		}
	}
}
