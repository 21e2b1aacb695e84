package walls

import (
	"iter"

	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

// Smaller ends with the cuts that also lower K. A mistake that needs the budget
// to be just enough is lost if a wall goes without its break, or the reverse.
func (in input) Smaller() iter.Seq[grid.Input] {
	longer := max(in.Rows, in.Columns)
	cuts := []iter.Seq[grid.Input]{
		withBudget(in.withoutLines(longer), in.budget),
		in.straightened,
		withBudget(in.Cleared(), in.budget),
		in.lowerBudgets,
	}
	if in.budget > 1 {
		cuts = append(cuts, withBudget(in.withoutLines(2), in.budget-1), withBudget(in.Cleared(), in.budget-1))
	}
	return grid.Distinct(cuts...)
}

// withoutLines cuts runs of rows or columns, from half of span down to one.
func (in input) withoutLines(span int) iter.Seq[grid.Grid] {
	return func(yield func(grid.Grid) bool) {
		for length := range grid.Halvings(span) {
			for _, rows := range grid.Spans(in.Rows, length) {
				if length < in.Rows && !yield(in.Without(rows, grid.Span{})) {
					return
				}
			}
			for _, columns := range grid.Spans(in.Columns, length) {
				if length < in.Columns && !yield(in.Without(grid.Span{}, columns)) {
					return
				}
			}
		}
	}
}

// straightened lays a shortest route out as a single row. That keeps a mistake
// that needs many breaks, where no row or column can go without losing a wall.
func (in input) straightened(yield func(grid.Input) bool) {
	route, ok := in.Route()
	if length := len(route) + 1; !ok || length >= len(in.Cells) || length > maxSide {
		return
	}
	row, at := grid.New(1, len(route)+1, grid.Open), grid.Pose{}
	for i, move := range []byte(route) {
		at = at.After(move)
		row.Cells[i+1] = in.At(at.Row, at.Column)
	}
	yield(input{Grid: row, budget: in.budget})
}

func (in input) lowerBudgets(yield func(grid.Input) bool) {
	for budget := 1; budget < in.budget; budget++ {
		if !yield(input{Grid: in.Grid, budget: budget}) {
			return
		}
	}
}

func withBudget(grids iter.Seq[grid.Grid], budget int) iter.Seq[grid.Input] {
	return func(yield func(grid.Input) bool) {
		for g := range grids {
			if !yield(newInput(g, budget)) {
				return
			}
		}
	}
}
