package problem

import (
	"bytes"
	"math"
	"strconv"

	"github.com/gridjudge/gridjudge/internal/lazy"
	"github.com/gridjudge/gridjudge/internal/model"
)

// Matches reports whether output is the expected output, as far as the
// comparison cares.
func Matches(comparison model.Comparison, expected, output []byte) bool {
	for {
		var wantGap, want, gotGap, got []byte
		wantGap, want, expected = nextToken(expected)
		gotGap, got, output = nextToken(output)
		atEnd := len(want) == 0 || len(got) == 0
		if !sameGap(comparison.Whitespace, wantGap, gotGap, atEnd) {
			return false
		}
		if atEnd {
			return len(want) == len(got)
		}
		if !sameToken(comparison, want, got) {
			return false
		}
	}
}

// nextToken splits text into leading blanks, one token and the rest.
func nextToken(text []byte) (gap, token, rest []byte) {
	start := 0
	for start < len(text) && isBlank(text[start]) {
		start++
	}
	end := start
	for end < len(text) && !isBlank(text[end]) {
		end++
	}
	return text[:start], text[start:end], text[end:]
}

// isBlank knows only ASCII: no other byte separates tokens, in any encoding.
func isBlank(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

func sameGap(whitespace model.Whitespace, want, got []byte, atEnd bool) bool {
	switch whitespace {
	case model.Exact:
		return bytes.Equal(want, got)
	case model.Lines:
		// Only the line breaks and what follows the last of them matter.
		newline := []byte("\n")
		return atEnd || bytes.Count(want, newline) == bytes.Count(got, newline) &&
			bytes.Equal(want[bytes.LastIndexByte(want, '\n')+1:], got[bytes.LastIndexByte(got, '\n')+1:])
	default:
		return true
	}
}

func sameToken(comparison model.Comparison, want, got []byte) bool {
	if bytes.Equal(want, got) {
		return true
	}
	absolute, relative := comparison.AbsoluteTolerance, comparison.RelativeTolerance
	if absolute != nil || relative != nil {
		if wanted, ok := number(want); ok {
			value, ok := number(got)
			off := math.Abs(value - wanted)
			return ok && (absolute != nil && off <= *absolute || relative != nil && off <= *relative*math.Abs(wanted))
		}
	}
	return comparison.IgnoreCase && equalFoldASCII(want, got)
}

// decimalNumber leaves out what ParseFloat also takes: inf, nan and hexadecimal.
var decimalNumber = lazy.Regexp(`^[+-]?(\d*\.\d+|\d+\.?)([eE][+-]?\d+)?$`)

func number(token []byte) (float64, bool) {
	if !decimalNumber().Match(token) {
		return 0, false
	}
	value, err := strconv.ParseFloat(string(token), 64)
	return value, err == nil
}

// equalFoldASCII is bytes.EqualFold without Unicode, which would take any two
// invalid bytes for the same letter.
func equalFoldASCII(a, b []byte) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		lower := a[i] | 0x20
		if a[i] != b[i] && (lower != b[i]|0x20 || lower < 'a' || lower > 'z') {
			return false
		}
	}
	return true
}
