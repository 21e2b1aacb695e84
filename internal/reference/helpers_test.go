package reference_test

import (
	"bytes"
	"iter"
	"strings"
	"testing"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
)

var names = []string{"1938", "14442"}

func lookup(t testing.TB, name string) reference.Problem {
	t.Helper()
	problem, ok := reference.Lookup(name)
	if !ok {
		t.Fatalf("no problem %s", name)
	}
	return problem
}

// lines turns "1 2 1/00" into a file.
func lines(text string) []byte { return []byte(strings.ReplaceAll(text, "/", "\n") + "\n") }

func parse(t testing.TB, name, text string) reference.Input {
	t.Helper()
	input, err := lookup(t, name).Parse(lines(text))
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return input
}

func generate(t testing.TB, name, family string, size int, seed uint64) reference.Input {
	t.Helper()
	input, err := lookup(t, name).Generate(model.Recipe{Family: family, Size: size, Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	return input
}

func first(count int, inputs iter.Seq[reference.Input]) []reference.Input {
	var taken []reference.Input
	for input := range inputs {
		if taken = append(taken, input); len(taken) == count {
			break
		}
	}
	return taken
}

// mustBeValid checks that an input's text parses, and to the same text.
func mustBeValid(t testing.TB, name string, input reference.Input) {
	t.Helper()
	parsed, err := lookup(t, name).Parse(input.Text())
	if err != nil {
		t.Fatalf("%v in\n%s", err, input.Text())
	}
	if !bytes.Equal(parsed.Text(), input.Text()) || parsed.Size() != input.Size() {
		t.Fatalf("%s\nparses to\n%s", input.Text(), parsed.Text())
	}
}

// mustBeSolved holds the answer against the textbook, and the route against both.
func mustBeSolved(t testing.TB, name string, input reference.Input) {
	t.Helper()
	want := textbook(name, input.Text(), right)
	if got := input.Answer(); got != want {
		t.Fatalf("answer = %d, want %d for\n%s", got, want, input.Text())
	}
	route, ok := input.Route()
	if ok != (want > 0) {
		t.Fatalf("has a route = %t, but the answer is %d for\n%s", ok, want, input.Text())
	}
	if replay := input.Replay(route); ok && (!replay.Fault.IsZero() || replay.Answer != want) {
		t.Fatalf("route %s amounts to %d (%v), want %d for\n%s", route, replay.Answer, replay.Fault, want, input.Text())
	}
}
