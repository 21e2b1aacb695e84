package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"golang.org/x/term"
	"golang.org/x/text/width"
)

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

// say writes sentences. A terminal gets them broken between words; a pipe, whole.
func say(w io.Writer, text string) {
	if file, ok := w.(*os.File); ok {
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			text = wrap(text, columns)
		}
	}
	fmt.Fprintln(w, text)
}

// wrap breaks lines at spaces. A word that is longer than a line stays whole, since it may be a path to copy.
func wrap(text string, columns int) string {
	var lines []string
	for paragraph := range strings.SplitSeq(text, "\n") {
		words := strings.Split(paragraph, " ")
		line := words[0]
		for _, word := range words[1:] {
			if longer := line + " " + word; widthOf(longer) <= columns || line == "" {
				line = longer
			} else {
				lines, line = append(lines, line), word
			}
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}

// widthOf counts the columns that text takes: none for paint, and two for a letter such as Hangul.
func widthOf(text string) (columns int) {
	inPaint := false
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case r == '\x1b' || inPaint:
			inPaint = r != 'm'
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			columns += 2
		default:
			columns++
		}
	}
	return columns
}
