package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func startBranch(c engine.Call) engine.Compressor {
	// In a chain an indented word could be anyone's, unless it names a remote.
	isBranch := func(text string) bool {
		name, indented := strings.CutPrefix(text, "  ")
		isWord := indented && name != "" && !strings.ContainsAny(name, " \t")
		return isWord && (c.Alone || strings.HasPrefix(name, "remotes/"))
	}
	takeNames := func(lines []string, out *engine.Sink) int { return takeAsIs(lines, out, isBranch) }
	return engine.Records(passPatch, takeNames, takeVerboseBranch)(c)
}

// takeVerboseBranch drops the padding between a branch and its commit.
func takeVerboseBranch(lines []string, out *engine.Sink) int {
	text := lines[0]
	if !scan.HasAnyPrefix(text, "  ", "* ", "+ ") {
		return 0
	}
	name, rest, _ := strings.Cut(text[2:], " ")
	rest = strings.TrimLeft(rest, " ")
	if digits := scan.LeadingHex(rest); name == "" || digits < 7 || !strings.HasPrefix(rest[digits:], " ") {
		return 0
	}
	out.Quote(strings.TrimLeft(text[:2], " ") + name + " " + rest)
	return 1
}
