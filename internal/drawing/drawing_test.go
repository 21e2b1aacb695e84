package drawing_test

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/google/go-cmp/cmp"

	"github.com/gridjudge/gridjudge/internal/drawing"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
)

const (
	walls = "6 4 1/0100/1110/1000/0000/0111/0000"
	wood  = "5/B0011/B0000/B0000/11000/EEE00"
)

func parse(t *testing.T, text string) reference.Input {
	t.Helper()
	problem, _ := reference.Lookup("14442")
	if strings.Contains(text, "B") {
		problem, _ = reference.Lookup("1938")
	}
	input, err := problem.Parse([]byte(strings.ReplaceAll(text, "/", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return input
}

func html(t *testing.T, scene reference.Scene) string {
	t.Helper()
	figure, err := drawing.HTML(scene, model.Message.Error)
	if err != nil {
		t.Fatal(err)
	}
	return string(figure)
}

func document(t *testing.T, scene reference.Scene) *goquery.Document {
	t.Helper()
	doc, err := goquery.NewDocumentFromReader(strings.NewReader(html(t, scene)))
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func texts(doc *goquery.Document, selector string) string {
	return strings.Join(doc.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.Text() }), "|")
}

func TestText(t *testing.T) {
	for want, scene := range map[string]reference.Scene{
		`A route of length 15, counting both ends. Walls broken: 1 of 1 allowed.
Moves: RRRDDDLLLDDRRR

S> *> .> .v
#  #  #  .v
#  .  .  .v
.v .< .< .<
.v #  #  #
.> .> .> G

S start  G goal  # wall  * broken wall  ^v<> next move
`: reference.Replayed(parse(t, walls), "RRRDDDLLLDDRRR"),
		`A route of 9 moves.
Moves: RRDDRTDLL

B  .  .  #  #
B> .> .v .  .
B  .  .v .  .
#  #  .> @v .
E  E  E< .< .

B log  E target  # tree  @ turn  ^v<> next move of the log's middle
`: reference.Replayed(parse(t, wood), "RRDDRTDLL"),
		"No route reaches the goal.\nThe grid (1×62, K = 1) is too large to draw.\n": reference.Solved(parse(t, "1 62 1/0"+strings.Repeat("1", 60)+"0")),
	} {
		if diff := cmp.Diff(want, drawing.Text(scene)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestFigure(t *testing.T) {
	for name, c := range map[string]struct {
		scene                           reference.Scene
		summary, numbers, moves, legend string
	}{
		"a bare grid": {parse(t, walls).Scene(), "6×4, K = 1", "", "", "start cell|goal cell|wall (1)"},
		"a single cell": {
			reference.Solved(parse(t, "1 1 1/0")),
			"1×1, K = 1 A route of length 1, counting both ends. Walls broken: 0 of 1 allowed.", "1", "", "start cell|goal cell",
		},
		"no route": {
			reference.Solved(parse(t, "4/B000/B01E/B00E/000E")),
			"4×4 No route reaches the goal.", "", "", "log (B)|target (E)|tree (1)",
		},
		"the log's route": {
			reference.Replayed(parse(t, wood), "RRDDRTDLL"),
			"5×5 A route of 9 moves.", "1|2|3|4|6|7|8|9", "RRDDR TDLL", "log (B)|target (E)|tree (1)|way of the log’s middle|quarter turn",
		},
		"a route that breaks": {
			reference.Replayed(parse(t, walls), "DD"),
			"6×4, K = 1 This route fails: move 2 (D): row 3, column 1 is a wall, and no break is left (K = 1).",
			"1|2", "D", "start cell|goal cell|wall (1)|route taken|broken wall|stops move 2",
		},
		"markup for a route": {
			reference.Replayed(parse(t, "1 2 1/00"), "<script>"),
			`1×2, K = 1 This route fails: move 1 is "<", expected one of U, D, L, R.`, "1", "", "start cell|goal cell",
		},
	} {
		doc := document(t, c.scene)
		got := []string{texts(doc, ".drawing-summary"), texts(doc, ".drawing-number"), texts(doc, "code"), texts(doc, "li")}
		if diff := cmp.Diff([]string{c.summary, c.numbers, c.moves, c.legend}, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
		if players := doc.Find(".drawing-player[hidden]").Length(); (players == 1) != (c.moves != "") {
			t.Errorf("%s: %d players", name, players)
		}
		if doc.Find("script, style, [style], [id]").Length() > 0 {
			t.Errorf("%s: holds a script, a style or an id", name)
		}
	}
}

func TestEveryWordIsTranslatedAndEscaped(t *testing.T) {
	figure, err := drawing.HTML(reference.Replayed(parse(t, walls), "DD"), func(model.Message) string { return `"><b>` })
	if err != nil {
		t.Fatal(err)
	}
	doc, _ := goquery.NewDocumentFromReader(strings.NewReader(string(figure)))
	if doc.Find("b").Length() > 0 || strings.ContainsAny(doc.Text(), "aeiou") {
		t.Errorf("got %s", figure)
	}
}

func TestAnEndlessRouteMakesABoundedFigure(t *testing.T) {
	figure := html(t, reference.Replayed(parse(t, "4/0000/BBB0/0000/EEE0"), strings.Repeat("RTTL", 50_000)))
	if len(figure) > 64<<10 || !strings.Contains(figure, "The first 3000 of 200000 moves") {
		t.Errorf("%d bytes", len(figure))
	}
}

func TestALargeGridIsARaster(t *testing.T) {
	rows := "/" + strings.Repeat("0", 50) + "1" + strings.Repeat("0", 49) + strings.Repeat("/"+strings.Repeat("1", 99)+"0", 99)
	doc := document(t, reference.Replayed(parse(t, "100 100 1"+rows), strings.Repeat("R", 99)+strings.Repeat("D", 50)))
	picture := decode(t, doc)
	// Cells are 10 pixels wide, inside a margin of 16.
	for name, c := range map[string]struct {
		row, column int
		want        color.RGBA
	}{
		"a wall":      {50, 50, color.RGBA{0x94, 0x9c, 0xa9, 0xff}},
		"the route":   {25, 99, color.RGBA{0x1d, 0x4e, 0xd8, 0xff}},
		"open ground": {75, 99, color.RGBA{0xff, 0xff, 0xff, 0xff}},
		"the break":   {0, 50, color.RGBA{0xc2, 0x57, 0x0c, 0xff}},
	} {
		if got := picture.At(21+10*c.column, 21+10*c.row); got != c.want {
			t.Errorf("%s is %v", name, got)
		}
	}
}

func TestASingleColumnStaysVisible(t *testing.T) {
	picture := decode(t, document(t, reference.Replayed(parse(t, "1000 1 1"+strings.Repeat("/0", 1000)), "DDL")))
	if got, want := picture.Bounds().Size(), image.Pt(80, 1032); got != want {
		t.Errorf("size = %v, want %v", got, want)
	}
}

func decode(t *testing.T, doc *goquery.Document) image.Image {
	t.Helper()
	file, err := base64.StdEncoding.DecodeString(strings.TrimPrefix(doc.Find("img[alt]").AttrOr("src", ""), "data:image/png;base64,"))
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return picture
}
