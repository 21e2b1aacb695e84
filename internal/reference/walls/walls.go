// Package walls is the reference for problem 14442: the shortest walk from the
// top left cell to the bottom right one that breaks at most K walls.
package walls

import (
	"fmt"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

const (
	maxSide   = 1000
	maxBudget = 10
	// noRoute is the answer where the goal cannot be reached.
	noRoute = -1
	letters = "UDLR"
)

// Problem implements grid.Problem.
type Problem struct{}

// input implements grid.Input.
type input struct {
	grid.Grid
	budget int
}

// newInput makes any grid and budget valid. It takes the grid over.
func newInput(g grid.Grid, budget int) input {
	g.Cells[0], g.Cells[len(g.Cells)-1] = grid.Open, grid.Open
	return input{Grid: g, budget: min(max(budget, 1), maxBudget)}
}

// Parse validates a file.
func (Problem) Parse(file []byte) (grid.Input, error) {
	reader := grid.NewReader(file)
	header, err := reader.Header(
		grid.Number{Name: "N", Min: 1, Max: maxSide},
		grid.Number{Name: "M", Min: 1, Max: maxSide},
		grid.Number{Name: "K", Min: 1, Max: maxBudget},
	)
	if err != nil {
		return nil, err
	}
	g, err := reader.Grid(header[0], header[1], "01")
	if err != nil {
		return nil, err
	}
	if g.Cells[0] != grid.Open {
		return nil, model.Msg("line {1}: the first cell is the start and must be 0", reader.LineOf(0))
	}
	if g.Cells[len(g.Cells)-1] != grid.Open {
		return nil, model.Msg("line {1}: the last cell is the goal and must be 0", reader.LineOf(g.Rows-1))
	}
	return input{Grid: g, budget: header[2]}, nil
}

func (in input) Text() []byte {
	return in.Grid.Text(fmt.Sprintf("%d %d %d", in.Rows, in.Columns, in.budget))
}

func (in input) Size() grid.Size { return in.Scene().Size() }

func (in input) Scene() grid.Scene {
	return grid.Scene{Grid: in.Grid, Goal: in.goal(), Budget: in.budget}
}

func (in input) WithBudget(budget int) (grid.Input, bool) {
	if budget < 1 || budget > maxBudget {
		return nil, false
	}
	return input{Grid: in.Grid, budget: budget}, true
}

func (in input) goal() grid.Pose { return grid.Pose{Row: in.Rows - 1, Column: in.Columns - 1} }

// Replay lets a route pass again, at no cost, through a wall that it has broken.
func (in input) Replay(route string) grid.Replay {
	broken := map[grid.Pose]bool{}
	try := func(from grid.Pose, move byte) (grid.Step, model.Message) {
		to := from.After(move)
		if !in.Contains(to.Row, to.Column) {
			return grid.Step{Pose: to}, model.Msg("it leaves the grid")
		}
		if in.At(to.Row, to.Column) == grid.Open || broken[to] {
			return grid.Step{Pose: to}, model.Message{}
		}
		if len(broken) == in.budget {
			return grid.Step{Pose: to}, model.Msg("row {1}, column {2} is a wall, and no break is left (K = {3})", to.Row+1, to.Column+1, in.budget)
		}
		broken[to] = true
		return grid.Step{Pose: to, Breaks: true}, model.Message{}
	}
	replay := grid.Rules{Goal: in.goal(), Letters: letters, Try: try}.Follow(route)
	replay.Answer = len(replay.Steps) // cells count, not moves
	return replay
}
