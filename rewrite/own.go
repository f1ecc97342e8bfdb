package rewrite

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// ownCalls corrects the calls of rtk that a command makes by itself, also
// through xargs or sh -c. If the command is rtk, it says what became of it.
func (w *rewriter) ownCalls(words []*syntax.Word, argv []string, at place) (reason string) {
	start := len(argv) - len(unwrap(argv))
	words, argv = words[start:], argv[start:]
	if _, defined := at.defined[argv[0]]; defined || at.depth > maxScriptDepth {
		return ""
	}
	if programName(argv[0]) == "rtk" || argv[0] == w.Binary {
		return w.ownCall(words, argv, at)
	}
	at.depth++
	for _, inner := range carried(argv) {
		i := cap(argv) - cap(inner) // inner is a slice of argv
		w.ownCalls(words[i:i+len(inner)], inner, at)
	}
	if text, ok := script(argv); ok && strings.Contains(text, "rtk") {
		for _, word := range words[1:] {
			// Offsets carry over only if the script stands in the line as it is.
			if src := at.source(word); src == "'"+text+"'" || src == `"`+text+`"` {
				inner := at.leave("it is in a quoted script")
				inner.quoted, inner.offset = true, at.of(word.Pos())+1
				_ = w.script(text, inner) // the survey has parsed it already
				break
			}
		}
	}
	return ""
}

func (w *rewriter) ownCall(words []*syntax.Word, argv []string, at place) (reason string) {
	replace := func(word *syntax.Word, text string) {
		from := at.of(word.Pos())
		w.edits = append(w.edits, edit{from, from + len(at.source(word)), text})
	}
	pathFits := !at.quoted || quote(w.Binary) == w.Binary
	if argv[0] == "rtk" && w.Binary != "rtk" && pathFits {
		replace(words[0], quote(w.Binary))
	}
	inner := afterRTKFlags(argv)
	start := len(argv) - len(inner)
	if !at.captured || len(inner) == 0 || slices.Contains(argv[:start], "--raw") {
		return "it already runs rtk"
	}
	pos := at.of(words[start].Pos())
	switch verb := inner[0]; {
	case argv[start-1] == "--":
	case in(rtkCompressing, verb) || isShorthand(inner): // behind bypass these would name programs
		w.edits = append(w.edits, edit{pos, pos, "--raw "})
		return "it is now not compressed, since " + at.reason
	case isSubcommand(verb):
		return "it already runs rtk"
	}
	for i, flag := range words[1:start] {
		if argv[1+i] != "--skip-env" {
			replace(flag, "") // the other flags choose how to compress
		}
	}
	w.edits = append(w.edits, edit{pos, pos, "bypass "})
	return "it now bypasses rtk, since " + at.reason
}
