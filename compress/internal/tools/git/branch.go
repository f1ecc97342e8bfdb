package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func startBranch(c engine.Call) engine.Compressor {
	// In a chain an indented word could be anyone's, unless it names a remote.
	split := func(text string) (label, name string) {
		name, ok := strings.CutPrefix(text, "  ")
		isBranch := c.Alone || strings.HasPrefix(name, "remotes/")
		if !ok || !isBranch || name == "" || strings.ContainsAny(name, " \t") {
			return "", ""
		}
		return "  ", name
	}
	takeNames := func(lines []string, out *engine.Sink) int { return takeList(lines, out, split) }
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
