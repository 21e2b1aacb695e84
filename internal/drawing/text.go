package drawing

import (
	"fmt"
	"strings"

	"github.com/gridjudge/gridjudge/internal/reference"
	"github.com/gridjudge/gridjudge/internal/reference/grid"
)

const (
	wallsKey = "S start  G goal  # wall  * broken wall  ^v<> next move"
	logKey   = "B log  E target  # tree  @ turn  ^v<> next move of the log's middle"
)

var arrows = map[byte]byte{'U': '^', 'D': 'v', 'L': '<', 'R': '>'}

// Text draws the scene for a terminal, in English, ending with a newline.
func Text(scene reference.Scene) string {
	var text strings.Builder
	if sentence := summary(scene); !sentence.IsZero() {
		fmt.Fprintln(&text, sentence.Error())
	}
	if scene.Replay != nil && scene.Replay.Moves != "" {
		fmt.Fprintln(&text, "Moves:", scene.Replay.Moves)
	}
	if longerSide(scene) > longestDrawnSide {
		fmt.Fprintf(&text, "The grid (%v) is too large to draw.\n", scene.Size())
		return text.String()
	}
	if text.Len() > 0 {
		text.WriteByte('\n')
	}
	things, ways := layers(scene)
	for row := range scene.Rows {
		var line []byte
		for column := range scene.Columns {
			line = append(line, things.At(row, column), ways.At(row, column), ' ')
		}
		fmt.Fprintln(&text, strings.TrimRight(string(line), " "))
	}
	key := wallsKey
	if scene.Log {
		key = logKey
	}
	fmt.Fprintf(&text, "\n%s\n", key)
	return text.String()
}

// layers gives each cell two characters: what is there, and where the route goes on.
func layers(scene reference.Scene) (things, ways grid.Grid) {
	things, ways = grid.New(scene.Rows, scene.Columns, '.'), grid.New(scene.Rows, scene.Columns, ' ')
	for i, cell := range scene.Cells {
		if cell == grid.Blocked {
			things.Cells[i] = '#'
		}
	}
	mark := func(char byte, cells ...grid.Pose) {
		for _, at := range cells {
			things.Set(at.Row, at.Column, char)
		}
	}
	if scene.Log {
		start, goal := scene.Start.Log(), scene.Goal.Log()
		mark('B', start[:]...)
		mark('E', goal[:]...)
	} else {
		mark('G', scene.Goal)
		mark('S', scene.Start)
	}
	if scene.Replay == nil {
		return things, ways
	}
	for i, move := range []byte(scene.Replay.Moves) {
		from, to := scene.Replay.Steps[i], scene.Replay.Steps[i+1]
		if move == 'T' {
			mark('@', from.Pose)
		} else {
			ways.Set(from.Row, from.Column, arrows[move])
		}
		if to.Breaks {
			mark('*', to.Pose)
		}
	}
	return things, ways
}
