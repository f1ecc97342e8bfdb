package generic

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// proseLines says of each line whether it may be put in other words. Code, the
// user's text and failures may not, since a reader copies them; nor may JSON
// that a script could be reading.
func proseLines(lines []engine.Line, reshape bool) []bool {
	prose := make([]bool, len(lines))
	fenced, inDiff := false, false
	for i, l := range lines {
		text := strings.TrimSpace(l.Text)
		if strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1 {
			fenced = !fenced
		}
		fitsHunk := text == "" || scan.HasAnyPrefix(l.Text, " ", "+", "-", `\`)
		inDiff = strings.HasPrefix(text, "@@ -") || inDiff && fitsHunk
		isJSON := !reshape && scan.HasAnyPrefix(text, `"`, "{", `[{`, `["`)
		prose[i] = l.Mark <= engine.Folded && !fenced && !inDiff && !isJSON && !looksLikeCode(text)
	}
	return prose
}

// looksLikeCode reports a statement, or an excerpt with its line number.
func looksLikeCode(text string) bool {
	afterNumber := scan.AfterNumber(strings.TrimLeft(text, "> "))
	if scan.HasAnyPrefix(strings.TrimLeft(afterNumber, " "), "|", "│") {
		return true
	}
	// The search for one byte is much the faster, and rules out most lines.
	assigns := strings.Contains(text, "=") && scan.ContainsAnyOf(text, " = ", " := ")
	return assigns || strings.Contains(text, "```") || scan.HasAnySuffix(text, ";", "{", `\`, "):") ||
		scan.HasAnyPrefix(text, "import ", "from ", "def ", "return ", "self.", "#include ", "#!")
}
