package drawing

import (
	"fmt"
	"strings"

	"github.com/gridjudge/gridjudge/internal/reference"
	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

const (
	// cellSize is a cell's side in the SVG's units, which the shapes in
	// figure.html, drawing.css and drawing.js take as given.
	cellSize = 40
	// widestPicture is the most that a grid takes up on a page, in pixels.
	widestPicture = 600
	// longestNumberedSide keeps the numbers of the steps legible on a phone.
	longestNumberedSide = 16

	// These paths go on from the middle of a cell.
	wallShape = "m-20-20h40v40h-40z"
	treeShape = "m0-16l10 14h-5l9 12h-11v6h-6v-6h-11l9-12h-5z"
)

// vector is a scene laid out as SVG. The grid's top left corner is the origin.
type vector struct {
	Log bool
	// Dense is set where cells are too small for text.
	Dense                     bool
	ViewBox                   string
	Width, Height             int // in pixels
	GroundWidth, GroundHeight int
	// Lines, Obstacles and Route are path data.
	Lines, Obstacles, Route string
	LabelSize               int
	Labels                  []spot
	Start, Goal             spot
	Broken, Turns, Numbers  []spot
	// Ghosts are the places where the log is worth a second look.
	Ghosts   []spot
	Obstacle *spot
}

// spot is a shape's place.
type spot struct {
	X, Y, Angle int
	// Step is the number of moves after which the route is here.
	Step int
	// Number is what is written here.
	Number int
}

func spotAt(pose grid.Pose, step int) spot {
	s := spot{X: pose.Column*cellSize + cellSize/2, Y: pose.Row*cellSize + cellSize/2, Step: step}
	if pose.Upright {
		s.Angle = 90
	}
	return s
}

// Place moves a shape that is drawn about the origin to the spot.
func (s spot) Place() string { return fmt.Sprintf("translate(%d %d)", s.X, s.Y) }

// Lay also turns the shape as the log lies.
func (s spot) Lay() string { return fmt.Sprintf("%s rotate(%d)", s.Place(), s.Angle) }

func newVector(scene reference.Scene) *vector {
	v := &vector{
		Log:          scene.Log,
		Dense:        longerSide(scene) > longestNumberedSide,
		GroundWidth:  scene.Columns * cellSize,
		GroundHeight: scene.Rows * cellSize,
		Start:        spotAt(scene.Start, 0),
		Goal:         spotAt(scene.Goal, 0),
	}
	v.frame(scene)
	v.drawCells(scene)
	if scene.Replay != nil {
		v.drawRoute(scene.Replay)
	}
	return v
}

// frame sizes the picture and numbers its rows and columns from one. The labels
// grow with the grid, so that they stay legible as the picture is scaled down.
func (v *vector) frame(scene reference.Scene) {
	side := longerSide(scene)
	v.LabelSize = max(11, side*6/5)
	before, after := 2*v.LabelSize, max(cellSize/2, v.LabelSize/2)
	width, height := before+v.GroundWidth+after, before+v.GroundHeight+after
	v.ViewBox = fmt.Sprintf("%d %d %d %d", -before, -before, width, height)
	pixelsPerCell := min(48, widestPicture/side)
	v.Width, v.Height = width*pixelsPerCell/cellSize, height*pixelsPerCell/cellSize

	for number := 1; number <= side; number++ {
		if v.Dense && number != 1 && number%5 != 0 {
			continue
		}
		middle := number*cellSize - cellSize/2
		if number <= scene.Rows {
			v.Labels = append(v.Labels, spot{X: -v.LabelSize, Y: middle, Number: number})
		}
		if number <= scene.Columns {
			v.Labels = append(v.Labels, spot{X: middle, Y: -v.LabelSize, Number: number})
		}
	}
}

func (v *vector) drawCells(scene reference.Scene) {
	shape := wallShape
	if scene.Log {
		shape = treeShape
	}
	var lines, obstacles strings.Builder
	for row := range scene.Rows + 1 {
		fmt.Fprintf(&lines, "M0 %dH%d", row*cellSize, v.GroundWidth)
	}
	for column := range scene.Columns + 1 {
		fmt.Fprintf(&lines, "M%d 0V%d", column*cellSize, v.GroundHeight)
	}
	for i, cell := range scene.Cells {
		if cell == grid.Blocked {
			at := spotAt(grid.Pose{Row: i / scene.Columns, Column: i % scene.Columns}, 0)
			fmt.Fprintf(&obstacles, "M%d %d%s", at.X, at.Y, shape)
		}
	}
	v.Lines, v.Obstacles = lines.String(), obstacles.String()
}

// drawRoute draws each mark once, however often a wandering route comes back,
// so that the size of the picture is bounded by that of the grid.
func (v *vector) drawRoute(replay *reference.Replay) {
	var route strings.Builder
	lastVisit, turned := map[grid.Pose]int{}, map[grid.Pose]bool{}
	cellOf := func(step grid.Step) grid.Pose { return grid.Pose{Row: step.Row, Column: step.Column} }
	for i, step := range replay.Steps {
		lastVisit[cellOf(step)] = i
	}
	fmt.Fprintf(&route, "M%d %d", v.Start.X, v.Start.Y)
	for i, step := range replay.Steps {
		at := spotAt(step.Pose, i)
		if i > 0 && replay.Moves[i-1] == 'T' && !turned[cellOf(step)] {
			turned[cellOf(step)] = true
			v.Turns, v.Ghosts = append(v.Turns, at), append(v.Ghosts, at)
		} else if i > 0 && i <= mostListedMoves {
			fmt.Fprintf(&route, "L%d %d", at.X, at.Y)
		}
		if step.Breaks {
			v.Broken = append(v.Broken, at)
		}
		// The last number is the answer: moves for the log, cells for the walker.
		if at.Number = i + replay.Answer - len(replay.Moves); at.Number > 0 && !v.Dense && lastVisit[cellOf(step)] == i {
			v.Numbers = append(v.Numbers, at)
		}
	}
	v.Route = route.String()
	if last := len(replay.Moves); v.Log && last > 0 && !replay.Fault.IsZero() {
		v.Ghosts = append(v.Ghosts, spotAt(replay.Steps[last].Pose, last))
	}
	if replay.Obstacle != nil {
		at := spotAt(*replay.Obstacle, len(replay.Moves))
		at.X, at.Y = min(max(at.X, 0), v.GroundWidth), min(max(at.Y, 0), v.GroundHeight)
		v.Obstacle = &at
	}
}
