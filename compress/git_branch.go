package compress

import "strings"

func startGitBranch(c call) compressor {
	// In a chain an indented word could be anyone's, unless it names a remote.
	split := func(text string) (label, name string) {
		name, ok := strings.CutPrefix(text, "  ")
		if !ok || name == "" || strings.ContainsAny(name, " \t") || !c.alone && !strings.HasPrefix(name, "remotes/") {
			return "", ""
		}
		return "  ", name
	}
	takeNames := func(lines []string, out *sink) int { return takeGitList(lines, out, split) }
	return foldFunc(func(lines []string, out *sink) {
		foldRecords(lines, out, passPatch, takeNames, takeVerboseBranch)
	})
}

// takeVerboseBranch drops the padding between a branch and its commit.
func takeVerboseBranch(lines []string, out *sink) int {
	text := lines[0]
	if !hasAnyPrefix(text, "  ", "* ", "+ ") {
		return 0
	}
	name, rest, _ := strings.Cut(text[2:], " ")
	rest = strings.TrimLeft(rest, " ")
	if digits := leadingHex(rest); name == "" || digits < 7 || !strings.HasPrefix(rest[digits:], " ") {
		return 0
	}
	out.quote(strings.TrimLeft(text[:2], " ") + name + " " + rest)
	return 1
}
