package problem

import (
	"unicode/utf8"

	"github.com/gridjudge/gridjudge/internal/model"
)

// excerptBytes is how much of a program's output is kept for people to read.
const excerptBytes = 2048

// Excerpt makes output printable and cuts it short. It keeps both ends, since an
// answer follows debugging output and an error's name follows its trace.
func Excerpt(output []byte) string {
	if len(output) <= excerptBytes {
		return model.Printable(string(output))
	}
	head, tail := excerptBytes/2, len(output)-excerptBytes/2
	for range utf8.UTFMax - 1 {
		if !utf8.RuneStart(output[head]) {
			head--
		}
		if !utf8.RuneStart(output[tail]) {
			tail++
		}
	}
	return model.Printable(string(output[:head]) + "\n…\n" + string(output[tail:]))
}
