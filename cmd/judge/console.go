package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"

	"github.com/gridjudge/gridjudge/internal/archive"
)

// console is a command's standard streams. Results go to stdout; progress and
// errors go to stderr.
type console struct {
	stdin          io.Reader
	stdout, stderr io.Writer
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// colour is the parameter of a terminal's escape sequence.
type colour string

const (
	bold   colour = "1"
	green  colour = "1;32"
	red    colour = "1;31"
	yellow colour = "1;33"
)

// paint colours text that is bound for w, if w is a terminal that wants colour.
func paint(w io.Writer, c colour, text string) string {
	if !isTerminal(w) || os.Getenv("NO_COLOR") != "" {
		return text
	}
	return "\x1b[" + string(c) + "m" + text + "\x1b[0m"
}

// plain disarms the control characters in text that a program or a file supplied.
func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return unicode.ReplacementChar
		}
		return r
	}, strings.ReplaceAll(text, "\r\n", "\n"))
}

// status shows one line that the next overwrites, and "" wipes. Only a terminal gets it.
func (c *console) status(line string) {
	if isTerminal(c.stderr) {
		fmt.Fprint(c.stderr, "\r\x1b[K", line)
	}
}

// progress shows a bar as the status.
func (c *console) progress(done, total int) {
	const width = 24
	filled := min(width*done/max(total, 1), width)
	c.status(fmt.Sprintf("Judging [%s%s] %d%%", strings.Repeat("#", filled), strings.Repeat("-", width-filled), 100*done/max(total, 1)))
}

func (c *console) printJSON(value any) error {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// read returns a file, or standard input where path is "" or "-".
func (c *console) read(ctx context.Context, path string) ([]byte, error) {
	if path != "" && path != "-" {
		return readFile(path)
	}
	if isTerminal(c.stdin) {
		fmt.Fprintln(c.stderr, "Type or paste the input, then press Ctrl+D.")
	}
	// A read cannot be cancelled, so it is left behind on Ctrl+C.
	var content []byte
	failed := make(chan error, 1)
	go func() {
		var err error
		content, err = readAll(c.stdin, "standard input")
		failed <- err
	}()
	select {
	case err := <-failed:
		return content, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func readFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	return readAll(file, path)
}

func readAll(reader io.Reader, name string) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(reader, archive.MaxFileBytes+1))
	if err != nil {
		return nil, unreadable(name, err)
	}
	if len(content) > archive.MaxFileBytes {
		return nil, badInput("%s is larger than %d MB", name, archive.MaxFileBytes>>20)
	}
	return content, nil
}

func unreadable(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err
	}
	return badInput("cannot read %s: %v", name, err)
}
