package drawing

import (
	_ "embed"
	"fmt"
	"html/template"
	"slices"
	"strings"
	"sync"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
)

const (
	// mostListedMoves is enough for any shortest route that is drawn cell by cell.
	mostListedMoves = 3000
	// movesPerGroup is also known to drawing.js.
	movesPerGroup = 5
	// mostUnscrolledMoves fit under the picture without a scrolling box.
	mostUnscrolledMoves = 100
)

//go:embed figure.html
var figureSource string

// figureTemplate is parsed on first use, since most commands draw no figure.
var figureTemplate = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("figure").Funcs(template.FuncMap{
		"wallShape": func() string { return wallShape },
		"treeShape": func() string { return treeShape },
	}).Parse(figureSource))
})

// figure is what the template shows. One of Vector and Raster is set.
type figure struct {
	// T puts a message into the reader's language.
	T       func(model.Message) string
	Size    reference.Size
	Label   model.Message
	Summary model.Message
	Faulty  bool
	Vector  *vector
	Raster  *raster
	Legend  []legendEntry
	Moves   *moveList
	Player  *player
}

type legendEntry struct {
	// Symbol names the shape that the template draws.
	Symbol string
	Name   model.Message
}

type moveList struct {
	Title   model.Message
	Text    string
	Scrolls bool
}

// player is the controls, which stay hidden until the script brings them to life.
type player struct {
	MoveCount, Budget                  int
	Back, Play, Pause, Forward, Slider model.Message
	// The script puts its own number for {1} in Position and BreaksLeft.
	Position, BreaksLeft model.Message
}

// HTML draws the scene as a <figure> in the language of translate. It holds no
// script and no style; a large grid comes as a PNG in a data: URL.
func HTML(scene reference.Scene, translate func(model.Message) string) (template.HTML, error) {
	f := figure{
		T:       translate,
		Size:    scene.Size(),
		Label:   model.Msg("Drawing of the grid ({1})", scene.Size()),
		Summary: summary(scene),
		Faulty:  scene.Replay != nil && !scene.Replay.Fault.IsZero(),
		Legend:  legend(scene),
		Moves:   listMoves(scene.Replay),
	}
	if longerSide(scene) > longestDrawnSide {
		var err error
		if f.Raster, err = newRaster(scene); err != nil {
			return "", fmt.Errorf("draw a %v grid: %w", scene.Size(), err)
		}
	} else {
		f.Vector, f.Player = newVector(scene), newPlayer(scene)
	}
	var html strings.Builder
	if err := figureTemplate().Execute(&html, f); err != nil {
		return "", fmt.Errorf("draw a %v grid: %w", scene.Size(), err)
	}
	return template.HTML(html.String()), nil
}

// legend names only what the picture has in it.
func legend(scene reference.Scene) []legendEntry {
	var entries []legendEntry
	add := func(shown bool, symbol string, name model.Message) {
		if shown {
			entries = append(entries, legendEntry{symbol, name})
		}
	}
	replay := scene.Replay
	if replay == nil {
		replay = &reference.Replay{}
	}
	obstacles, moved := scene.BlockedCount() > 0, replay.Moves != ""
	if scene.Log {
		add(true, "log", model.Msg("log (B)"))
		add(true, "target", model.Msg("target (E)"))
		add(obstacles, "tree", model.Msg("tree (1)"))
		add(moved, "route", model.Msg("way of the log’s middle"))
		add(strings.Contains(replay.Moves, "T"), "turn", model.Msg("quarter turn"))
	} else {
		add(true, "start", model.Msg("start cell"))
		add(true, "goal", model.Msg("goal cell"))
		add(obstacles, "wall", model.Msg("wall (1)"))
		add(moved, "route", model.Msg("route taken"))
		add(breaks(replay) > 0, "broken", model.Msg("broken wall"))
	}
	add(replay.Obstacle != nil, "obstacle", model.Msg("stops move {1}", replay.BrokenAt))
	return entries
}

// listMoves groups the moves for reading, in a form that can be pasted as a route.
func listMoves(replay *reference.Replay) *moveList {
	if replay == nil || replay.Moves == "" {
		return nil
	}
	moves, title := replay.Moves, model.Msg("Moves in order")
	if len(moves) > mostListedMoves {
		moves, title = moves[:mostListedMoves], model.Msg("The first {1} of {2} moves", mostListedMoves, len(moves))
	}
	var groups []string
	for group := range slices.Chunk([]byte(moves), movesPerGroup) {
		groups = append(groups, string(group))
	}
	return &moveList{Title: title, Text: strings.Join(groups, " "), Scrolls: len(moves) > mostUnscrolledMoves}
}

// newPlayer returns nil unless there are moves and all are listed, for the
// script reads them from the list.
func newPlayer(scene reference.Scene) *player {
	if scene.Replay == nil || scene.Replay.Moves == "" || len(scene.Replay.Moves) > mostListedMoves {
		return nil
	}
	count := len(scene.Replay.Moves)
	return &player{
		MoveCount:  count,
		Budget:     scene.Budget,
		Back:       model.Msg("Step back"),
		Play:       model.Msg("Play the route"),
		Pause:      model.Msg("Pause the route"),
		Forward:    model.Msg("Step forward"),
		Slider:     model.Msg("Position on the route"),
		Position:   model.Msg("Move {1} of {2}", "{1}", count),
		BreaksLeft: model.Msg("Breaks left: {1}", "{1}"),
	}
}
