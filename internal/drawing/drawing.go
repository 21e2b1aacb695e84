// Package drawing shows a grid and a route: as text for a terminal, and as a
// figure for a page. The figure is complete as it is; web/static/drawing.css
// colours it, and web/static/drawing.js lets the reader step through the route.
package drawing

import (
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
)

// longestDrawnSide is the longest side of a grid that is drawn cell by cell.
const longestDrawnSide = 60

func longerSide(scene reference.Scene) int { return max(scene.Rows, scene.Columns) }

// summary says in a sentence what the scene shows. It is zero for a bare grid.
func summary(scene reference.Scene) model.Message {
	replay := scene.Replay
	switch {
	case scene.Unreachable:
		return model.Msg("No route reaches the goal.")
	case replay == nil:
		return model.Message{}
	case !replay.Fault.IsZero():
		return model.Msg("This route fails: {1}.", replay.Fault)
	case scene.Log && replay.Answer == 1:
		return model.Msg("A route of 1 move.")
	case scene.Log:
		return model.Msg("A route of {1} moves.", replay.Answer)
	default:
		return model.Msg("A route of length {1}, counting both ends. Walls broken: {2} of {3} allowed.",
			replay.Answer, breaks(replay), scene.Budget)
	}
}

func breaks(replay *reference.Replay) int {
	count := 0
	for _, step := range replay.Steps {
		if step.Breaks {
			count++
		}
	}
	return count
}
