package reference_test

import "testing"

func TestReplay(t *testing.T) {
	const (
		walls = "3 3 1/010/110/000"
		wood  = "5/B0011/B0000/B0000/11000/EEE00"
	)
	for _, c := range []struct {
		name, text, route string
		answer, brokenAt  int
		fault             string
	}{
		{"14442", walls, "RRDD", 5, 0, ""},
		{"14442", walls, " r r,\nd\td ", 5, 0, ""},
		{"14442", walls, "RLRRDD", 7, 0, ""}, // a broken wall stays broken
		{"14442", "1 1 1/0", "", 1, 0, ""},
		{"14442", walls, "", 1, 0, "the route ends at row 1, column 1, not at the goal"},
		{"14442", walls, "RRDDL", 6, 0, "the route ends at row 3, column 2, not at the goal"},
		{"14442", walls, "RD", 2, 2, "move 2 (D): row 2, column 2 is a wall, and no break is left (K = 1)"},
		{"14442", walls, "r r r", 3, 3, "move 3 (R): it leaves the grid"},
		{"14442", walls, "RT", 2, 2, `move 2 is "T", expected one of U, D, L, R`},
		{"14442", walls, "→", 1, 1, `move 1 is "→", expected one of U, D, L, R`},
		{"1938", wood, "RRDDRTDLL", 9, 0, ""},
		{"1938", wood, "rrddr ttt dll", 11, 0, ""},
		{"1938", wood, "D", 0, 1, "move 1 (D): the log hits the tree at row 4, column 1"},
		{"1938", wood, "U", 0, 1, "move 1 (U): it leaves the grid"},
		{"1938", wood, "T", 0, 1, "move 1 (T): the edge of the grid leaves no room to turn"},
		{"1938", wood, "RRT", 2, 3, "move 3 (T): the tree at row 1, column 4 leaves no room to turn"},
		{"1938", "4/0000/000B/EEEB/000B", "LL", 2, 0, "the route ends with the log across the target, not along it"},
	} {
		got := parse(t, c.name, c.text).Replay(c.route)
		if got.Answer != c.answer || got.BrokenAt != c.brokenAt || got.Fault.Error() != c.fault || len(got.Steps) != len(got.Moves)+1 {
			t.Errorf("%q on %s: answer %d, broken at %d, %q", c.route, c.text, got.Answer, got.BrokenAt, got.Fault.Error())
		}
	}
}
