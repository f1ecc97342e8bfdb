package generic

import (
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

const minPhraseRun = 8

// foldPathPhrases says once the words that a run of lines puts before a path,
// as in "writing to docs/a.md".
func foldPathPhrases(lines []string, out *engine.Sink) {
	for len(lines) > 0 {
		phrase := pathPhrase(lines[0])
		n := 1
		if phrase != "" {
			n = scan.RunLength(lines, func(text string) bool { return pathPhrase(text) == phrase })
		}
		if n < minPhraseRun {
			out.Pass(lines[:n]...)
		} else {
			listed := scan.Map(lines[:n], func(text string) string { return text[len(phrase):] })
			out.Alert(phrase + "[each of these]")
			paths.Group(listed, out)
		}
		lines = lines[n:]
	}
}

// pathPhrase returns the plain words, with their space, before a final path.
func pathPhrase(text string) string {
	at := strings.LastIndexByte(text, ' ') + 1
	phrase, path := text[:at], text[at:]
	if len(phrase) < len("wrote ") || !strings.Contains(path, "/") || !paths.IsPlain(path) {
		return ""
	}
	isPlain := func(r rune) bool { return r == ' ' || r == ':' || r < utf8.RuneSelf && scan.IsLetter(byte(r)) }
	if !scan.IsLetter(phrase[0]) || strings.TrimFunc(phrase, isPlain) != "" {
		return ""
	}
	return phrase
}
