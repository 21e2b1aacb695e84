package grid

import (
	"strings"
	"unicode"

	"github.com/gridjudge/gridjudge/internal/model"
)

// Pose is where the walker stands, or where the middle of the log lies. Rows
// and columns count from zero here, and from one in text for people.
type Pose struct {
	Row, Column int
	// Upright is set for a log that lies along a column.
	Upright bool
}

// After returns the pose that a move (U, D, L, R or T) leads to, legal or not.
func (p Pose) After(move byte) Pose {
	switch move {
	case 'U':
		p.Row--
	case 'D':
		p.Row++
	case 'L':
		p.Column--
	case 'R':
		p.Column++
	case 'T':
		p.Upright = !p.Upright
	}
	return p
}

// Log returns the three cells that a log in this pose covers.
func (p Pose) Log() [3]Pose {
	if p.Upright {
		return [3]Pose{p.After('U'), p, p.After('D')}
	}
	return [3]Pose{p.After('L'), p, p.After('R')}
}

// Step is one position along a route.
type Step struct {
	Pose
	// Breaks is set where the move to this position broke a wall.
	Breaks bool
}

// Replay is what came of following a route.
type Replay struct {
	// Moves are the moves that could be made, in capitals.
	Moves string
	// Steps are the start and then the position after each of Moves.
	Steps []Step
	// Fault says why the route is no solution. It is zero if the route ends on
	// the goal, by however long a way.
	Fault model.Message
	// BrokenAt numbers, from one, the move that could not be made, if any.
	BrokenAt int
	// Obstacle is the cell, perhaps off the grid, that stopped that move. It is
	// nil where the route holds something that is no move at all.
	Obstacle *Pose
	// Answer is the answer that Moves amount to.
	Answer int
}

// Rules are what a problem lays down for routes.
type Rules struct {
	Start, Goal Pose
	// Letters are the moves that the problem has.
	Letters string
	// Try makes a move, or gives the cell in its way and says why that stops it.
	Try func(from Pose, move byte) (Step, model.Message)
}

// Follow replays a route. Case, blanks and commas do not matter.
func (r Rules) Follow(route string) Replay {
	replay := Replay{Steps: []Step{{Pose: r.Start}}}
	var moves []byte
	at := r.Start
	for _, typed := range route {
		if unicode.IsSpace(typed) || typed == ',' {
			continue
		}
		number, letter := len(moves)+1, unicode.ToUpper(typed)
		if !strings.ContainsRune(r.Letters, letter) {
			replay.BrokenAt = number
			replay.Fault = model.Msg("move {1} is {2}, expected one of {3}", number, Quote(string(typed)), Spell(r.Letters))
			break
		}
		step, why := r.Try(at, byte(letter))
		if !why.IsZero() {
			replay.BrokenAt, replay.Obstacle = number, new(step.Pose)
			replay.Fault = model.Msg("move {1} ({2}): {3}", number, string(letter), why)
			break
		}
		moves, replay.Steps, at = append(moves, byte(letter)), append(replay.Steps, step), step.Pose
	}
	replay.Moves, replay.Answer = string(moves), len(moves)
	switch {
	case replay.BrokenAt > 0 || at == r.Goal:
	case at.After('T') == r.Goal:
		replay.Fault = model.Msg("the route ends with the log across the target, not along it")
	default:
		replay.Fault = model.Msg("the route ends at row {1}, column {2}, not at the goal", at.Row+1, at.Column+1)
	}
	return replay
}

// Scene is all that a drawing needs.
type Scene struct {
	// Grid holds only open and blocked cells. It must not be changed.
	Grid
	// Log is set where a log moves among trees, rather than a walker among walls.
	Log         bool
	Start, Goal Pose
	// Budget is how many walls may be broken.
	Budget int
	// Replay is the route to show, if any.
	Replay *Replay
	// Unreachable is set where there is known to be no route.
	Unreachable bool
}

// Size says how large the scene's input is.
func (s Scene) Size() Size { return Size{Rows: s.Rows, Columns: s.Columns, Budget: s.Budget} }
