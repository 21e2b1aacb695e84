package reference_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/reference"
)

func TestKnownAnswers(t *testing.T) {
	for _, c := range []struct {
		name, text string
		want       int
	}{
		{"1938", "5/B0011/B0000/B0000/11000/EEE00", 9},
		{"1938", "4/B000/B01E/B00E/000E", 0},
		{"1938", "4/0000/000B/EEEB/000B", 3},
		{"14442", "6 4 1/0100/1110/1000/0000/0111/0000", 15},
		{"14442", "6 4 2/0100/1110/1000/0000/0111/0000", 9},
		{"14442", "4 4 3/0111/1111/1111/1110", -1},
		{"14442", "5 4 1/0001/1101/0001/0111/0010", 12},
		{"14442", "1 1 1/0", 1},
	} {
		input := parse(t, c.name, c.text)
		if got := input.Answer(); got != c.want {
			t.Errorf("%s = %d, want %d", c.text, got, c.want)
		}
		mustBeSolved(t, c.name, input)
	}
}

// rowsOf cuts a run of cells into the rows of an input.
func rowsOf(cells []byte, columns int) string {
	var rows strings.Builder
	for i := 0; i < len(cells); i += columns {
		rows.WriteString("/" + string(cells[i:i+columns]))
	}
	return rows.String()
}

// everyFilling calls visit with each way to put 0 or 1 where cells has a dot.
func everyFilling(cells []byte, visit func([]byte)) {
	i := strings.IndexByte(string(cells), '.')
	if i < 0 {
		visit(cells)
		return
	}
	for _, cell := range []byte("01") {
		cells[i] = cell
		everyFilling(cells, visit)
	}
	cells[i] = '.'
}

func TestWallsAgreeWithTheTextbookOnEveryGridOfUpTo16Cells(t *testing.T) {
	t.Parallel()
	for rows := 1; rows <= 16; rows++ {
		for columns := 1; rows*columns <= 16; columns++ {
			if min(rows, columns) == 1 && rows*columns > 13 {
				continue // eleven walls in a line already exceed every K
			}
			cells := []byte(strings.Repeat(".", rows*columns))
			cells[0], cells[len(cells)-1] = '0', '0'
			everyFilling(cells, func(cells []byte) {
				input := parse(t, "14442", fmt.Sprint(rows, columns, 1)+rowsOf(cells, columns))
				// Once a straight route is affordable, a higher K changes nothing.
				for budget, ok := 2, true; ok; budget++ {
					mustBeSolved(t, "14442", input)
					if input.Answer() == rows+columns-1 {
						break
					}
					input, ok = input.WithBudget(budget)
				}
			})
		}
	}
}

func TestLogAgreesWithTheTextbookOnEveryGridOfSide4(t *testing.T) {
	t.Parallel()
	var logs [][3]int
	for line := range 4 {
		for start := range 2 {
			across, down := 4*line+start, 4*start+line
			logs = append(logs, [3]int{across, across + 1, across + 2}, [3]int{down, down + 4, down + 8})
		}
	}
	for _, start := range logs {
		for _, goal := range logs {
			cells := []byte(strings.Repeat(".", 16))
			for i := range 3 {
				cells[start[i]], cells[goal[i]] = 'B', 'E'
			}
			if strings.Count(string(cells), ".") == 10 {
				everyFilling(cells, func(cells []byte) { mustBeSolved(t, "1938", parse(t, "1938", "4"+rowsOf(cells, 4))) })
			}
		}
	}
}

func TestWallsAgreeWithTheTextbookOnUniformGrids(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		rows, columns, share := 1+random.IntN(24), 1+random.IntN(24), random.Float64()
		cells := []byte(strings.Repeat("0", rows*columns))
		for i := 1; i < len(cells)-1; i++ {
			if random.Float64() < share {
				cells[i] = '1'
			}
		}
		mustBeSolved(t, "14442", parse(t, "14442", fmt.Sprint(rows, columns, 1+random.IntN(10))+rowsOf(cells, columns)))
	}
}

func TestSolvedSceneHasARouteOrSaysThereIsNone(t *testing.T) {
	scene := reference.Solved(parse(t, "14442", "1 3 1/010"))
	if scene.Unreachable || scene.Replay.Moves != "RR" || !scene.Replay.Steps[1].Breaks || scene.Replay.Steps[2].Breaks {
		t.Errorf("got %+v with %+v", scene, scene.Replay)
	}
	if scene := reference.Solved(parse(t, "14442", "1 4 1/0110")); !scene.Unreachable || scene.Replay != nil {
		t.Errorf("got %+v", scene)
	}
}

func TestBudgetVariesWithinItsLimits(t *testing.T) {
	input := parse(t, "14442", "1 4 1/0110")
	if richer, ok := input.WithBudget(2); !ok || string(richer.Text()) != "1 4 2\n0110\n" || input.Answer() != -1 {
		t.Errorf("with K = 2: %v, %t", richer, ok)
	}
	for _, budget := range []int{0, 11} {
		if _, ok := input.WithBudget(budget); ok {
			t.Errorf("K = %d is allowed", budget)
		}
	}
	if _, ok := generate(t, "1938", "empty", 4, 0).WithBudget(1); ok {
		t.Error("the log has a budget")
	}
}
