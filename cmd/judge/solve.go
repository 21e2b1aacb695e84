package main

import (
	"context"
	"fmt"

	"github.com/gridjudge/gridjudge/internal/drawing"
	"github.com/gridjudge/gridjudge/internal/reference"
	"github.com/gridjudge/gridjudge/problems"
)

type solveCommand struct {
	Problem string `arg:"" help:"A built-in problem: 1938 or 14442."`
	File    string `arg:"" optional:"" help:"The input. The default is standard input."`
	Explain bool   `help:"Add a shortest route and a drawing."`
}

func (solveCommand) Help() string {
	return `Examples:
  judge solve 1938 grid.txt --explain
  printf '1 3 1\n010\n' | judge solve 14442`
}

func (c solveCommand) Run(ctx context.Context, console *console) error {
	solver, ok := reference.Lookup(c.Problem)
	if !ok {
		_, err := problems.Find(c.Problem) // whose error lists the problems
		return err
	}
	file, err := console.read(ctx, c.File)
	if err != nil {
		return err
	}
	input, err := solver.Parse(file)
	if err != nil {
		return err
	}
	if _, err = fmt.Fprintln(console.stdout, input.Answer()); err != nil || !c.Explain {
		return err
	}
	_, err = fmt.Fprint(console.stdout, drawing.Text(reference.Solved(input)))
	return err
}
