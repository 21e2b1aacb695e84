package walls

import "github.com/gridjudge/gridjudge/internal/reference/grid"

// loose has any share of walls and any budget.
func loose(rows, columns int, random *grid.Random) input {
	return newInput(grid.Scattered(rows, columns, random.Between(5, 80), random), random.Between(1, maxBudget))
}

// tight has random walls and just the budget that they call for.
func tight(rows, columns int, random *grid.Random) input {
	for percent := random.Between(40, 75); ; percent -= 3 {
		in := newInput(grid.Scattered(rows, columns, percent, random), 1)
		if needed := newBoard(in.Grid).fewestBreaks(maxBudget); needed <= maxBudget {
			return newInput(in.Grid, needed)
		}
	}
}

func maze(rows, columns int, random *grid.Random) input {
	g := grid.Maze(rows, columns, 1, 1, random)
	g.Fill(rows-1, columns-2, 1, 1, grid.Open) // even sides leave the goal outside the maze
	return newInput(g, random.Between(1, maxBudget))
}

// line is a single row or column with one wall fewer than K, K, or one more.
func line(rows, columns int, random *grid.Random) input {
	budget := random.Between(1, min(max(rows*columns-2, 1), maxBudget))
	return bands(rows, columns, budget, random.Between(-1, 1), random)
}

// bands walls up budget+extra diagonals, each of which every route must cross.
// The budget drops where the grid has too few diagonals.
func bands(rows, columns, budget, extra int, random *grid.Random) input {
	g := grid.New(rows, columns, grid.Open)
	diagonals := rows + columns - 3 // those of the start and the goal stay open
	budget = min(budget, diagonals-extra)
	for wanted := budget + extra; diagonals > 0; diagonals-- {
		if random.Below(diagonals) < wanted {
			wallDiagonal(g, diagonals)
			wanted--
		}
	}
	return newInput(g, budget)
}

// doubleBack has barriers too thick to break: a zigzag down and up in the left
// half and one right and left in the right half, or in a narrow grid one of the two.
func doubleBack(rows, columns int, random *grid.Random) input {
	budget := random.Between(1, min(max(min(rows, columns)/12, 1), maxBudget))
	thickness := budget + 1
	// The left part is made of whole rounds, down and up, so it ends at the top.
	round := 2 * (thickness + 1)
	split := columns / 2 / round * round
	if split == 0 {
		return newInput(eitherZigzag(rows, columns, thickness, random), budget)
	}
	g := grid.Zigzag(columns, rows, 1, thickness).Transposed()
	right := grid.Zigzag(rows, columns-split, 1, thickness)
	for row := range rows {
		copy(g.Row(row)[split:], right.Row(row))
	}
	return newInput(g, budget)
}

// decoy is a winding way with thin walls, and then a goal behind a wall that
// takes all or most of the budget. Whoever arrives first has too little left.
func decoy(rows, columns int, random *grid.Random) input {
	g := maze(rows, columns, random).Grid
	if random.Chance(50) {
		g = eitherZigzag(rows, columns, 1, random)
	}
	depth := random.Between(1, min(max((rows+columns)/4, 1), maxBudget))
	last := rows + columns - 2
	for i := 1; i <= depth; i++ {
		wallDiagonal(g, last-i)
	}
	needed := newBoard(newInput(g, 1).Grid).fewestBreaks(maxBudget)
	return newInput(g, needed+random.Below(2))
}

// eitherZigzag runs its lanes across or down.
func eitherZigzag(rows, columns, thickness int, random *grid.Random) grid.Grid {
	if random.Chance(50) {
		return grid.Zigzag(rows, columns, 1, thickness)
	}
	return grid.Zigzag(columns, rows, 1, thickness).Transposed()
}

// wallDiagonal walls up the cells that lie a number of moves from the start.
func wallDiagonal(g grid.Grid, moves int) {
	for row := range g.Rows {
		g.Fill(row, moves-row, 1, 1, grid.Blocked)
	}
}
