package timber

import (
	"iter"

	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

func (in input) Smaller() iter.Seq[grid.Input] {
	return grid.Distinct(in.withoutLines, in.withoutTrees)
}

// withoutLines cuts as many rows as columns, since the grid must stay square. A
// log that a cut goes through stays whole, as near to its place as it can.
func (in input) withoutLines(yield func(grid.Input) bool) {
	for length := range grid.Halvings(in.Rows) {
		size := in.Rows - length
		if size < minSide {
			continue
		}
		spans := grid.Spans(in.Rows, length)
		for _, rows := range spans {
			for _, columns := range spans {
				start, goal := shifted(in.start, rows, columns, size), shifted(in.goal, rows, columns, size)
				if !overlap(start, goal) && !yield(newInput(in.Without(rows, columns), start, goal)) {
					return
				}
			}
		}
	}
}

// shifted is where a log lies after a cut that leaves a grid of the given size.
func shifted(log grid.Pose, rows, columns grid.Span, size int) grid.Pose {
	rowMargin, columnMargin := 0, 1
	if log.Upright {
		rowMargin, columnMargin = 1, 0
	}
	log.Row = min(max(rows.Shift(log.Row), rowMargin), size-1-rowMargin)
	log.Column = min(max(columns.Shift(log.Column), columnMargin), size-1-columnMargin)
	return log
}

func (in input) withoutTrees(yield func(grid.Input) bool) {
	for g := range in.Cleared() {
		if !yield(newInput(g, in.start, in.goal)) {
			return
		}
	}
}
