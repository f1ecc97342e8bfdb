package compress

import "strings"

// proseLines says of each line whether it may be put in other words. Code, the
// user's text and failures may not, since a reader copies them; nor may JSON
// that a script could be reading.
func proseLines(lines []line, reshape bool) []bool {
	prose := make([]bool, len(lines))
	fenced, inDiff := false, false
	for i, l := range lines {
		text := strings.TrimSpace(l.text)
		if strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1 {
			fenced = !fenced
		}
		inDiff = strings.HasPrefix(text, "@@ -") || inDiff && (text == "" || hasAnyPrefix(l.text, " ", "+", "-", `\`))
		isJSON := !reshape && hasAnyPrefix(text, `"`, "{", `[{`, `["`)
		prose[i] = l.mark <= folded && !fenced && !inDiff && !isJSON && !looksLikeCode(text)
	}
	return prose
}

// looksLikeCode reports a statement, or an excerpt with its line number.
func looksLikeCode(text string) bool {
	numbered := text
	for numbered != "" && (numbered[0] == '>' || numbered[0] == ' ') {
		numbered = numbered[1:]
	}
	if n := leadingDigits(numbered); n > 0 && hasAnyPrefix(strings.TrimLeft(numbered[n:], " "), "|", "│") {
		return true
	}
	return hasAnyPrefix(text, "import ", "from ", "def ", "return ", "self.", "#include ", "#!") ||
		hasAnySuffix(text, ";", "{", `\`, "):") || strings.Contains(text, "```") ||
		strings.IndexByte(text, '=') >= 0 && (strings.Contains(text, " = ") || strings.Contains(text, " := "))
}
