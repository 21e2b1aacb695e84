package archive

import (
	"regexp"
	"slices"
	"strings"
)

// maxLaTeXDepth bounds the nesting of groups, each level of which reads its text again.
const maxLaTeXDepth = 16

// latexDocument is a LaTeX statement turned into Markdown.
type latexDocument struct {
	title    string
	markdown string
	// unknown lists the commands that were dropped; the text of their arguments is kept.
	unknown []string
}

// latexScanner converts one stretch of a document: all of it, or an argument.
type latexScanner struct {
	document *latexDocument
	rest     string
	depth    int
	// plain is set for code and titles, where Markdown's special characters stand for themselves.
	plain bool
}

var (
	commandName = regexp.MustCompile(`^(?s)\\([a-zA-Z]+\*?|.?)`)
	blankLines  = regexp.MustCompile(`[ \t]*\n(?:[ \t]*\n)+`)
	ligatures   = [][2]string{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"`", "‘"}, {"~", "\u00a0"}}
)

// convertLaTeX converts the subset of LaTeX that statements commonly use. Formulas stay as they are.
func convertLaTeX(source string) latexDocument {
	var document latexDocument
	if _, body, whole := strings.Cut(source, `\begin{document}`); whole {
		source, _, _ = strings.Cut(body, `\end{document}`)
	}
	if text := (&latexScanner{document: &document}).block(source); text != "" {
		document.markdown = text + "\n"
	}
	return document
}

// block converts text that may hold several paragraphs.
func (s *latexScanner) block(source string) string {
	return strings.TrimSpace(blankLines.ReplaceAllString(s.convert(source, s.plain), "\n\n"))
}

// line converts text that must stay on one line.
func (s *latexScanner) line(source string, plain bool) string {
	return strings.Join(strings.Fields(s.convert(source, plain)), " ")
}

func (s *latexScanner) convert(source string, plain bool) string {
	if s.depth == maxLaTeXDepth {
		s.giveUp("{")
		return ""
	}
	inner := latexScanner{document: s.document, rest: source, depth: s.depth + 1, plain: plain}
	var out strings.Builder
	lineStart := false
	for inner.rest != "" {
		piece := inner.next()
		if piece == "" || lineStart && piece == " " { // Markdown would take indentation for code
			continue
		}
		out.WriteString(piece)
		lineStart = strings.HasSuffix(piece, "\n")
	}
	return out.String()
}

// next consumes one character, command, group or formula.
func (s *latexScanner) next() string {
	switch {
	case s.take("%"):
		s.until("\n")
		return ""
	case s.take("$$"):
		return displayMath(s.until("$$"))
	case s.take(`\[`):
		return displayMath(s.until(`\]`))
	case s.take("$"):
		return inlineMath(s.until("$"))
	case s.take(`\(`):
		return inlineMath(s.until(`\)`))
	case s.rest[0] == '\\':
		match := commandName.FindStringSubmatch(s.rest)
		s.rest = s.rest[len(match[0]):]
		return s.command(match[1])
	case s.rest[0] == '{':
		return s.convert(s.argument(), s.plain)
	case s.take("}"):
		return ""
	case s.take("\t"):
		return " "
	}
	for _, ligature := range ligatures {
		if (!s.plain || ligature[0] == "~") && s.take(ligature[0]) {
			return ligature[1]
		}
	}
	letter := s.rest[:1]
	s.rest = s.rest[1:]
	return s.literal(letter)
}

// literal keeps a character from being read as Markdown.
func (s *latexScanner) literal(letter string) string {
	if !s.plain && len(letter) == 1 && strings.Contains(`\*_[]<>#$|`, letter) {
		return `\` + letter
	}
	return letter
}

func inlineMath(formula string) string {
	return "$" + strings.Join(strings.Fields(formula), " ") + "$"
}

func displayMath(formula string) string {
	return "\n\n$$" + strings.Join(strings.Fields(formula), " ") + "$$\n\n"
}

func (s *latexScanner) take(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}

// until consumes up to and including end, and returns what came before it.
func (s *latexScanner) until(end string) (text string) {
	text, s.rest, _ = cutOutsideGroups(s.rest, end, "", "")
	return text
}

// argument consumes a {group}, if one comes next, and returns its source.
func (s *latexScanner) argument() (source string) {
	if rest, ok := strings.CutPrefix(strings.TrimLeft(s.rest, " \t\n"), "{"); ok {
		source, s.rest, _ = cutOutsideGroups(rest, "}", "{", "}")
	}
	return source
}

// option consumes an [optional argument], if one comes next, and returns its source.
func (s *latexScanner) option() string {
	if s.take("[") {
		return s.until("]")
	}
	return ""
}

// cutOutsideGroups is strings.Cut for a separator that is not escaped and, if
// open is given, that lies neither in a comment nor between open and shut.
func cutOutsideGroups(source, separator, open, shut string) (before, after string, found bool) {
	depth := 0
	for i := 0; i < len(source); i++ {
		switch rest := source[i:]; {
		case depth == 0 && strings.HasPrefix(rest, separator):
			return source[:i], rest[len(separator):], true
		case open != "" && strings.HasPrefix(rest, open):
			depth++
		case depth > 0 && strings.HasPrefix(rest, shut):
			depth--
		case open != "" && rest[0] == '%':
			comment, _, _ := strings.Cut(rest, "\n")
			i += len(comment)
		case rest[0] == '\\' && !strings.HasPrefix(rest, "\\\n"):
			i++
		}
	}
	return source, "", false
}

func (s *latexScanner) giveUp(name string) {
	const mostToName = 10
	if unknown := &s.document.unknown; len(*unknown) < mostToName && !slices.Contains(*unknown, name) {
		*unknown = append(*unknown, name)
	}
}
