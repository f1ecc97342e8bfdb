package native

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// parseCCExcerpt reads the source that gcc or clang quotes below a message. The
// marks under it go if they say no more than the column and the message do.
// Otherwise it all stays as it is, since the marks depend on their alignment.
func parseCCExcerpt(d diag.Diagnostic, lines []string) (excerpt []string, n int) {
	n = scan.RunLength(lines, func(text string) bool { _, _, ok := splitCCGutter(text); return ok })
	if n == 0 {
		return parseBareExcerpt(d, lines)
	}
	for _, text := range lines[:n] {
		switch number, code, _ := splitCCGutter(text); {
		case number != "":
			excerpt = append(excerpt, text)
		case !ccMarksRepeat(code, d.Message):
			return lines[:n:n], n
		}
	}
	return excerpt, n
}

// splitCCGutter reads "  12 | code". Marks have no number, and a line that the
// compiler proposes to add has "+++".
func splitCCGutter(text string) (number, code string, ok bool) {
	gutter, code, ok := strings.Cut(text, " |")
	number = strings.TrimLeft(gutter, " ")
	isGutter := number == "" || number == "+++" || scan.IsNumber(number)
	return number, code, ok && len(gutter) >= 4 && isGutter
}

// parseBareExcerpt reads the form without a gutter, as in clang 14: the source,
// the marks and perhaps a proposed fix.
func parseBareExcerpt(d diag.Diagnostic, lines []string) (excerpt []string, n int) {
	if marks := scan.At(lines, 1); !strings.Contains(marks, "^") || strings.Trim(marks, " ~^") != "" {
		return nil, 0
	}
	n = 2
	if strings.HasPrefix(scan.At(lines, 2), " ") {
		n++
		if !ccMarksRepeat(lines[2], d.Message) {
			return lines[:n:n], n
		}
	}
	return []string{lines[0]}, n
}

// ccMarksRepeat reports a line of underlines, or of labels that message quotes.
func ccMarksRepeat(marks, message string) bool {
	if strings.Trim(marks, " ~^|") == "" {
		return true
	}
	label := strings.Trim(marks, " |")
	return scan.ContainsAnyOf(message, "‘"+label+"’", "'"+label+"'")
}
