package problem

import (
	"testing"

	"github.com/gridjudge/gridjudge/internal/model"
)

func TestMatches(t *testing.T) {
	var (
		tokens   = model.Comparison{}
		anyCase  = model.Comparison{IgnoreCase: true}
		lines    = model.Comparison{Whitespace: model.Lines}
		exact    = model.Comparison{Whitespace: model.Exact}
		absolute = model.Comparison{AbsoluteTolerance: new(0.01)}
		relative = model.Comparison{RelativeTolerance: new(0.01)}
		either   = model.Comparison{AbsoluteTolerance: new(0.01), RelativeTolerance: new(0.01)}
		byValue  = model.Comparison{AbsoluteTolerance: new(0.0)}
	)
	for _, c := range []struct {
		comparison       model.Comparison
		expected, output string
		want             bool
	}{
		{tokens, "1 2\n", "\n 1\r\n\t2\v\f", true},
		{tokens, "", " \n", true},
		{tokens, "1\n", "", false},
		{tokens, "1\n", "1 1", false},
		{tokens, "12\n", "1 2", false},
		{tokens, "45\n", "45.0", false},
		{tokens, "Yes\n", "YES", false},
		{tokens, "1\n", "1\x00", false},
		{tokens, "1 2\n", "1\u00a02", false},
		{anyCase, "Yes\n", "yES", true},
		{anyCase, "É", "é", false},
		{anyCase, "\xff", "\xfe", false},
		{anyCase, "[", "{", false},
		{lines, "a b\nc\n", "a b \t\r\nc\n\n\n", true},
		{lines, "a b\nc\n", "a b\nc", true},
		{lines, "a\n\nb\n", "a\n  \nb\n", true},
		{lines, "a b\n", "a  b\n", false},
		{lines, "a b\n", "a\nb\n", false},
		{lines, "a\n", " a\n", false},
		{lines, "a\n", "\na\n", false},
		{lines, "a\nb\n", "a\n\nb\n", false},
		{exact, "a b\n", "a b\n", true},
		{exact, "a b\n", "a b", false},
		{exact, "a b\n", "a\tb\n", false},
		{absolute, "1 x", "1.005 x", true},
		{absolute, "100", "100.5", false},
		{absolute, "1", "one", false},
		{absolute, "1", "nan", false},
		{absolute, "16", "0x1p4", false},
		{absolute, "inf", "Inf", false},
		{absolute, "1e308", "1e999", false},
		{relative, "-100", "-100.5", true},
		{relative, "0", "0.005", false},
		{either, "0 100", ".005 1005e-1", true},
		{byValue, "45", "+45.", true},
	} {
		if got := Matches(c.comparison, []byte(c.expected), []byte(c.output)); got != c.want {
			t.Errorf("Matches(%+v, %q, %q) = %v, want %v", c.comparison, c.expected, c.output, got, c.want)
		}
	}
}
