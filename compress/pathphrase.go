package compress

import "strings"

const minPhraseRun = 8

// foldPathPhrases says once the words that a run of lines puts before a path,
// as in "writing to docs/a.md".
func foldPathPhrases(lines []string, out *sink) {
	for len(lines) > 0 {
		phrase := pathPhrase(lines[0])
		n := 1
		if phrase != "" {
			n = runLength(lines, func(text string) bool { return pathPhrase(text) == phrase })
		}
		if n < minPhraseRun {
			out.pass(lines[:n]...)
		} else {
			paths := make([]string, n)
			for i := range paths {
				paths[i] = lines[i][len(phrase):]
			}
			out.alert(phrase + "[each of these]")
			groupPaths(paths, out)
		}
		lines = lines[n:]
	}
}

// pathPhrase returns the plain words, with their space, before a final path.
func pathPhrase(text string) string {
	at := strings.LastIndexByte(text, ' ') + 1
	phrase, path := text[:at], text[at:]
	if len(phrase) < len("wrote ") || !strings.Contains(path, "/") || !isLetter(phrase[0]) || !isPlainPath(path) ||
		strings.TrimFunc(phrase, func(r rune) bool { return r == ' ' || r == ':' || r < 0x80 && isLetter(byte(r)) }) != "" {
		return ""
	}
	return phrase
}
