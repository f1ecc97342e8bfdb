package jvm

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

func isJavacLine(text string) bool {
	_, n := parseJavac([]string{text})
	return n > 0
}

// parseJavac reads a message, its line of source, the caret and what explains
// them. The caret becomes a column. Gradle repeats all this indented.
func parseJavac(lines []string) (d diag.Diagnostic, n int) {
	if !strings.Contains(lines[0], ".java:") {
		return d, 0
	}
	margin := scan.IndentOf(lines[0])
	d, ok := diag.Split(lines[0][margin:])
	if !ok || !strings.HasSuffix(d.File, ".java") || !scan.HasAnyPrefix(d.Message, "error: ", "warning: ") {
		return d, 0
	}
	d.Minor = d.Message[0] == 'w'
	if strings.TrimLeft(scan.At(lines, 2), " ") != "^" || !scan.IsNumber(d.Place) || len(lines[2]) <= margin {
		return d, 1
	}
	d.Place += ":" + strconv.Itoa(len(lines[2])-margin)
	d.Excerpt = []string{strings.TrimPrefix(lines[1], lines[0][:margin])}
	for n = 3; scan.IndentOf(scan.At(lines, n)) >= margin+2 && !isJavacLine(lines[n]); n++ {
		d.Detail = append(d.Detail, javacDetail(lines[n][margin:]))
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
	shown tally.ShownTexts
	begun bool
}

func (r *javacRecap) filter(parse diag.Parser) diag.Parser {
	return func(lines []string) (diag.Diagnostic, int) {
		d, n := parse(lines)
		if n > 0 && r.repeats(d.Location()+d.Wording()+strings.Join(d.Excerpt, "\n")) {
			return diag.Diagnostic{}, n
		}
		return d, n
	}
}

func (r *javacRecap) repeats(text string) bool { return r.seen(text) && r.begun }

// seen reports whether this build has printed text before.
func (r *javacRecap) seen(text string) bool {
	if r.shown == nil {
		r.shown = tally.ShownTexts{}
	}
	return r.shown.Add(text)
}
