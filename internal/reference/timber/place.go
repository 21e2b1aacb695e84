package timber

import (
	"slices"

	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

// placed lays the log and the target on a grid, apart, where place puts them.
func placed(g grid.Grid, place func(size int, random *grid.Random) grid.Pose, random *grid.Random) input {
	for {
		if start, goal := place(g.Rows, random), place(g.Rows, random); !overlap(start, goal) {
			return newInput(g, start, goal)
		}
	}
}

func anywhere(size int, random *grid.Random) grid.Pose {
	return eitherWay(random.Below(size), random.Between(1, size-2), random)
}

func alongEdge(size int, random *grid.Random) grid.Pose {
	return eitherWay(grid.Pick(random, 0, size-1), random.Between(1, size-2), random)
}

func inCorner(size int, random *grid.Random) grid.Pose {
	return eitherWay(grid.Pick(random, 0, size-1), grid.Pick(random, 1, size-2), random)
}

// eitherWay lays a log in the given row or column, with its middle so far along.
func eitherWay(line, along int, random *grid.Random) grid.Pose {
	if random.Chance(50) {
		return grid.Pose{Row: line, Column: along}
	}
	return grid.Pose{Row: along, Column: line, Upright: true}
}

// withFarthestGoal moves the target as far as the log can go. It stays where it
// is if the log cannot get clear of its start.
func (in input) withFarthestGoal() input {
	for _, v := range slices.Backward(explore(in.Grid, in.start)) {
		if !overlap(in.start, v.pose) {
			in.goal = v.pose
			break
		}
	}
	return in
}
