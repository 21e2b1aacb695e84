package walls

import (
	"math"
	"slices"

	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

// Answer tries two cheap questions first, for they settle most large grids.
func (in input) Answer() int {
	if in.straightBreaks() <= in.budget {
		return in.Rows + in.Columns - 1
	}
	b := newBoard(in.Grid)
	if b.fewestBreaks(in.budget) > in.budget {
		return noRoute
	}
	length, _ := b.search(in.budget, nil)
	return length
}

func (in input) Route() (string, bool) {
	b := newBoard(in.Grid)
	arrivals := make([]byte, (in.budget+1)*len(b.walls))
	length, spare := b.search(in.budget, arrivals)
	if length == noRoute {
		return "", false
	}
	moves := make([]byte, length-1)
	cell := b.goal
	for i := range slices.Backward(moves) {
		direction := arrivals[spare*len(b.walls)+cell]
		moves[i] = letters[direction]
		spare += int(b.walls[cell])
		cell -= b.offsets[direction]
	}
	return string(moves), true
}

// straightBreaks is the fewest walls on a route that goes only right and down.
// No route is shorter than such a one.
func (in input) straightBreaks() int {
	fewest := slices.Repeat([]int32{math.MaxInt16}, in.Columns)
	fewest[0] = 0
	for row := range in.Rows {
		left := int32(math.MaxInt16)
		for column, cell := range in.Row(row) {
			left = min(left, fewest[column]) + int32(cell-grid.Open)
			fewest[column] = left
		}
	}
	return int(fewest[in.Columns-1])
}

// frame is the cost of entering the border round a board: above any budget.
const frame = 100

// board is a grid laid out for searching. A border takes the place of bounds
// checks, and a cell's neighbours lie at fixed offsets.
type board struct {
	// walls is what entering each cell costs: 0, 1 or frame.
	walls       []int8
	start, goal int
	// offsets are in the order of letters.
	offsets [4]int
}

func newBoard(g grid.Grid) *board {
	width := g.Columns + 1 // one column of border serves both sides
	walls := slices.Repeat([]int8{frame}, (g.Rows+2)*width)
	for row := range g.Rows {
		costs := walls[(row+1)*width:][:g.Columns]
		for column, cell := range g.Row(row) {
			costs[column] = int8(cell - grid.Open)
		}
	}
	return &board{walls: walls, start: width, goal: g.Rows*width + g.Columns - 1, offsets: [4]int{-width, width, -1, 1}}
}

// fewestBreaks is the fewest walls on any route, or limit+1 if that is more. It
// floods what can be reached with no break, then with one, and so on.
func (b *board) fewestBreaks(limit int) int {
	unseen := slices.Clone(b.walls) // a cell that was seen turns into border
	unseen[b.start] = frame
	flood, behindWalls := make([]int32, 0, len(unseen)), []int32{int32(b.start)}
	for breaks := 0; breaks <= limit; breaks++ {
		flood, behindWalls = append(flood[:0], behindWalls...), behindWalls[:0]
		for i := 0; i < len(flood); i++ {
			for _, offset := range &b.offsets {
				switch next := int(flood[i]) + offset; unseen[next] {
				case 0:
					flood, unseen[next] = append(flood, int32(next)), frame
				case 1:
					behindWalls, unseen[next] = append(behindWalls, int32(next)), frame
				}
			}
		}
		if unseen[b.goal] == frame {
			return breaks
		}
	}
	return limit + 1
}

// search is a breadth-first search that enters a cell again only with more
// breaks to spare than ever before: any other visit comes no sooner and can do
// no more. It returns the length of a shortest route and the breaks that route
// leaves. Unless arrivals is nil, it notes there how each state was reached.
func (b *board) search(budget int, arrivals []byte) (length, spare int) {
	type state struct {
		cell  int32
		spare int8
	}
	// toll is the fewest breaks to spare with which a cell is worth entering. It
	// starts as the cell's cost, so that one comparison turns a move down.
	toll := slices.Clone(b.walls)
	toll[b.start] = int8(budget) + 1
	level, nextLevel := []state{{int32(b.start), int8(budget)}}, []state(nil)
	try := func(from state, direction byte) {
		cell := int(from.cell) + b.offsets[direction]
		if from.spare >= toll[cell] {
			toll[cell] = from.spare + 1
			to := state{int32(cell), from.spare - b.walls[cell]}
			nextLevel = append(nextLevel, to)
			if arrivals != nil {
				arrivals[int(to.spare)*len(toll)+cell] = direction
			}
		}
	}
	for length = 1; len(level) > 0; length++ {
		if toll[b.goal] > 0 {
			return length, int(toll[b.goal]) - 1
		}
		for _, from := range level {
			// Written out, each direction's branch is predicted by itself.
			try(from, 0)
			try(from, 1)
			try(from, 2)
			try(from, 3)
		}
		level, nextLevel = nextLevel, level[:0]
	}
	return noRoute, 0
}
