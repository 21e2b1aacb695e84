package server

import (
	"html/template"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/formatters/html"
	"github.com/alecthomas/chroma/v2/lexers"
)

// largestHighlighted bounds the time that a page spends on colours; longer source stays plain.
const largestHighlighted = 32 << 10

// noStyle stands in for chroma's styles, whose package parses them all at the start of every command.
var noStyle = chroma.MustNewStyle("none", nil)

// highlight renders source as text, coloured by the classes in code.css.
func highlight(source, lexerName string, lineNumbers bool) template.HTML {
	if lexer := lexers.Get(lexerName); lexer != nil && len(source) <= largestHighlighted {
		var coloured strings.Builder
		tokens, err := chroma.Coalesce(lexer).Tokenise(nil, source)
		formatter := html.New(html.WithClasses(true), html.WithLineNumbers(lineNumbers), html.ClassPrefix("c-"))
		if err == nil && formatter.Format(&coloured, noStyle, tokens) == nil {
			return template.HTML(coloured.String())
		}
	}
	return template.HTML("<pre>\n" + template.HTMLEscapeString(source) + "</pre>")
}
