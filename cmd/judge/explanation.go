package main

import (
	"context"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/gridjudge/gridjudge/internal/drawing"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/reference"
)

// explaining is the status while an explanation is on its way.
const explaining = "Looking for the cause"

// awaitExplanation fails only if it is interrupted: a verdict stands without an explanation.
func awaitExplanation(ctx context.Context, console *console, explain func() error) error {
	console.status(explaining)
	err := explain()
	console.status("")
	if err != nil && ctx.Err() == nil {
		say(console.stderr, "judge: no explanation: "+plain(err.Error()))
	}
	return ctx.Err()
}

// printExplanation writes what a result holds beyond its verdict, if anything.
func printExplanation(w io.Writer, result model.Result) {
	if example := result.Counterexample; example != nil {
		say(w, "\n"+paint(w, bold, "Counterexample")+"  "+headline(w, example.Verdict, example.Reason))
		printRun(w, example.Input, example.Expected, example.Got, example.Stderr)
		if example.IsLarge() {
			say(w, fmt.Sprintf("No small input was found to fail. This one has %d bytes; --json gives all of it.", len(example.Input)))
		}
	}
	if result.Diagnosis != nil {
		say(w, "\n"+paint(w, bold, "Diagnosis")+"  "+plain(result.Diagnosis.Text))
	}
	if len(result.Notes) > 0 {
		say(w, "\n"+plain(strings.Join(result.Notes, "\n")))
	}
	if result.Cost != nil {
		printCost(w, *result.Cost)
	}
}

func printCost(w io.Writer, cost model.Cost) {
	if other := cost.Alternative; other != nil && other.Verdict == model.Accepted {
		fmt.Fprintf(w, "To use it, add --lang %s.\n", plain(other.Language))
	}
	for _, growth := range cost.Growth {
		table := tabwriter.NewWriter(w, 0, 0, 3, ' ', 0)
		fmt.Fprintf(table, "\n%s\tYour program", plain(growth.Dimension.Error()))
		if cost.RightLanguage != "" {
			fmt.Fprintf(table, "\tA right solution (%s)", plain(cost.RightLanguage))
		}
		for _, point := range growth.Points {
			fmt.Fprintf(table, "\n%d\t%s", point.Value, usageOrMore(point.Program))
			if point.Right != nil {
				fmt.Fprintf(table, "\t%s", usageOrMore(*point.Right))
			}
		}
		fmt.Fprintln(table)
		table.Flush()
	}
	if cost.Section != "" {
		fmt.Fprintf(w, "\nThe editorial has more, under #%s.\n", plain(cost.Section))
	}
}

// printRoute draws a counterexample that is small enough to read, if there is a solver of that name.
func printRoute(w io.Writer, solverName string, example *model.Counterexample) {
	solver, ok := reference.Lookup(solverName)
	if !ok || example == nil || example.IsLarge() {
		return
	}
	if grid, err := solver.Parse([]byte(example.Input)); err == nil {
		say(w, "\n"+strings.TrimSuffix(drawing.Text(reference.Solved(grid)), "\n"))
	}
}
