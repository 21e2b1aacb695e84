package grid

import (
	"crypto/sha256"
	"iter"
)

// Span is a run of rows, columns or obstacles to take away.
type Span struct{ Start, Length int }

// Halvings yields n/2, n/4, … rounded up, down to 1, and nothing for n below 2.
func Halvings(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for n > 1 {
			if n = (n + 1) / 2; !yield(n) {
				return
			}
		}
	}
}

// Spans covers 0 to n with spans of one length; the last may overlap the one
// before. There are none unless length is at most n.
func Spans(n, length int) []Span {
	var spans []Span
	for start := 0; start < n && length <= n; start += length {
		spans = append(spans, Span{Start: min(start, n-length), Length: length})
	}
	return spans
}

// Shift returns where an index lies once the span is gone.
func (s Span) Shift(index int) int { return index - min(max(index-s.Start, 0), s.Length) }

// Without returns a copy that lacks some rows and columns. Either span may be zero.
func (g Grid) Without(rows, columns Span) Grid {
	rest := Grid{Rows: g.Rows - rows.Length, Columns: g.Columns - columns.Length}
	rest.Cells = make([]byte, 0, rest.Rows*rest.Columns)
	for row := range g.Rows {
		if row < rows.Start || row >= rows.Start+rows.Length {
			cells := g.Row(row)
			rest.Cells = append(append(rest.Cells, cells[:columns.Start]...), cells[columns.Start+columns.Length:]...)
		}
	}
	return rest
}

// Cleared yields copies with fewer blocked cells: with none, then without each
// half of them, each quarter, and so on down to each single one.
func (g Grid) Cleared() iter.Seq[Grid] {
	return func(yield func(Grid) bool) {
		var blocked []int
		for i, cell := range g.Cells {
			if cell == Blocked {
				blocked = append(blocked, i)
			}
		}
		for length := range Halvings(2 * len(blocked)) {
			for _, span := range Spans(len(blocked), length) {
				cleared := g.Clone()
				for _, i := range blocked[span.Start:][:span.Length] {
					cleared.Cells[i] = Open
				}
				if !yield(cleared) {
					return
				}
			}
		}
	}
}

// Distinct joins sequences of inputs and drops the repeats, since trying an
// input costs a run of a program and many cuts lead to the same one.
func Distinct(sequences ...iter.Seq[Input]) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		seen := map[[sha256.Size]byte]bool{}
		for _, sequence := range sequences {
			for input := range sequence {
				hash := sha256.Sum256(input.Text())
				if !seen[hash] && !yield(input) {
					return
				}
				seen[hash] = true
			}
		}
	}
}
