package compress

import (
	"strconv"
	"strings"
)

func foldJavac(lines []string, out *sink) { foldRecords(lines, out, takeDiagnostics(parseJavac)) }

func isJavacLine(text string) bool {
	_, n := parseJavac([]string{text})
	return n > 0
}

// parseJavac reads a message, its line of source, the caret and what explains
// them. The caret becomes a column. Gradle repeats all this indented.
func parseJavac(lines []string) (d diagnostic, n int) {
	if !strings.Contains(lines[0], ".java:") {
		return d, 0
	}
	margin := indentOf(lines[0])
	d, ok := splitDiagnostic(lines[0][margin:])
	if !ok || !strings.HasSuffix(d.file, ".java") || !hasAnyPrefix(d.message, "error: ", "warning: ") {
		return d, 0
	}
	d.minor = d.message[0] == 'w'
	if len(lines) < 3 || strings.TrimLeft(lines[2], " ") != "^" || !isNumber(d.place) || len(lines[2]) <= margin {
		return d, 1
	}
	d.place += ":" + strconv.Itoa(len(lines[2])-margin)
	d.excerpt = []string{"    " + strings.TrimSpace(lines[1])}
	for n = 3; n < len(lines) && indentOf(lines[n]) >= margin+2 && !isJavacLine(lines[n]); n++ {
		d.detail = append(d.detail, javacDetail(lines[n][margin:]))
	}
	return d, n
}

// javacDetail takes the padding out of a line that explains a message.
func javacDetail(text string) string {
	if name, value, _ := strings.Cut(strings.TrimLeft(text, " "), ": "); name == "symbol" || name == "location" {
		return "  " + name + ": " + strings.TrimSpace(value)
	}
	return text
}

// A javacRecap drops the copies of the compiler's messages that Maven and Gradle
// print when the build has failed. A copy stays if its original is not in sight.
type javacRecap struct {
	shown shownTexts
	begun bool
}

func (r *javacRecap) filter(parse diagnosticParser) diagnosticParser {
	return func(lines []string) (diagnostic, int) {
		d, n := parse(lines)
		if n > 0 && r.repeats(d.location()+d.wording()+strings.Join(d.excerpt, "\n")) {
			return diagnostic{}, n
		}
		return d, n
	}
}

func (r *javacRecap) repeats(text string) bool { return r.seen(text) && r.begun }

// seen reports whether this build has printed text before.
func (r *javacRecap) seen(text string) bool {
	if r.shown == nil {
		r.shown = shownTexts{}
	}
	return r.shown.add(text)
}
