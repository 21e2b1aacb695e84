package main

import (
	"strings"
	"testing"
)

func TestLinesBreakBetweenWords(t *testing.T) {
	for text, want := range map[string]string{
		"one two three four":            "one two\nthree four",
		"\nfits  here\nand so on again": "\nfits  here\nand so on\nagain",
		"see /a/very/long/path now":     "see\n/a/very/long/path\nnow",
		"\x1b[1mBold\x1b[0m fits. Not":  "\x1b[1mBold\x1b[0m fits.\nNot",
		"벽을 부수고 이동":                     "벽을\n부수고\n이동",
	} {
		if got := wrap(text, 10); got != want {
			t.Errorf("wrap(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestAPipeGetsWholeLines(t *testing.T) {
	var pipe strings.Builder
	long := strings.Repeat("word ", 100)
	if say(&pipe, long); pipe.String() != long+"\n" {
		t.Errorf("got %q", pipe.String())
	}
}
