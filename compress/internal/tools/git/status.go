package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func startStatus(c engine.Call) engine.Compressor {
	return engine.Records(passPatch, new(longStatus).take, takeShortStatus)(c)
}

func statusMachine(c engine.Call) bool { return c.HasFlag("-z") }

// isStatusHint reports advice on staging and syncing, in any language. Advice
// on how to go on with a merge or a rebase, or to leave it, is not among it.
func isStatusHint(text string) bool {
	if !scan.HasEnds(text, "  (", ")") {
		return false
	}
	_, command, _ := strings.Cut(text, `"git `)
	return scan.HasAnyPrefix(command, "add <", "add/rm <", "add -f <", "restore ", "rm --cached <", `push"`, `pull"`) ||
		text == "  (commit or discard the untracked or modified content in submodules)"
}

// A longStatus rewrites git's long status as `git status -sb` prints it.
type longStatus struct {
	open string // the heading of the section in which the last run of lines ended
}

func (s *longStatus) take(lines []string, out *engine.Sink) int {
	if n := s.takeSections(lines, out); n > 0 {
		return n
	}
	if n := takeBranchLines(lines, out); n > 0 {
		return n
	}
	text, next := lines[0], scan.At(lines, 1)
	switch {
	case isStatusHint(text):
	case text == "" && isStatusSection(next):
	case text == "" && scan.HasAnyPrefix(next, "nothing to commit", "You are currently ", "You have unmerged "):
	case scan.HasAnyPrefix(text,
		`no changes added to commit (use "`, `nothing added to commit but untracked files present (use "`):
		verdict, _, _ := strings.Cut(text, " (")
		out.Put(verdict)
	case scan.HasEnds(text, "\t", `"`) && strings.Contains(text, `\3`):
		// An entry in another language, or parted from its heading.
		at := strings.IndexByte(text, '"')
		out.Pass(text[:at] + readableMove(text[at:]))
	default:
		return 0
	}
	return 1
}

var (
	trackingLine = scan.Lazy(`^Your branch is (?:up to date with '(.+)'` +
		`|(ahead|behind)(?: of)? '(.+)' by (\d+) commits?(?:, and can be fast-forwarded)?)\.$`)
	divergedLines = scan.Lazy(`^Your branch and '(.+)' have diverged,` +
		`and have (\d+) and (\d+) different commits each, respectively\.$`)
)

// takeBranchLines writes the branch and its upstream as "## main...origin/main [ahead 1]".
func takeBranchLines(lines []string, out *engine.Sink) int {
	branch, ok := strings.CutPrefix(lines[0], "On branch ")
	if !ok || strings.Contains(branch, " ") {
		return 0
	}
	tracking := trackingLine.Groups(scan.At(lines, 1))
	diverged := divergedLines.Groups(scan.At(lines, 1) + scan.At(lines, 2))
	upstream, n := "", 1
	switch {
	case diverged != nil:
		upstream, n = "..."+diverged[1]+" [ahead "+diverged[2]+", behind "+diverged[3]+"]", 3
	case tracking != nil && tracking[1] != "":
		upstream, n = "..."+tracking[1], 2
	case tracking != nil:
		upstream, n = "..."+tracking[3]+" ["+tracking[2]+" "+tracking[4]+"]", 2
	case len(lines) == 1 || strings.HasPrefix(lines[1], "Your branch "):
		return 0 // "## main" would say that there is no upstream
	}
	out.Alert("## " + branch + upstream)
	return n
}

func readableMove(names string) string {
	if from, to, moved := strings.Cut(names, " -> "); moved {
		return readableName(from) + " -> " + readableName(to)
	}
	return readableName(names)
}

// takeShortStatus claims a line of the short form, which is already as short as is clear.
func takeShortStatus(lines []string, out *engine.Sink) int {
	text := lines[0]
	if len(text) < 4 || text[2] != ' ' || text[:2] == "  " || strings.Trim(text[:2], " MTADRCU?!") != "" {
		return 0
	}
	// The short form quotes any name with a space.
	names := text[3:]
	if strings.Contains(strings.Replace(names, " -> ", "", 1), " ") && !strings.Contains(names, `"`) {
		return 0
	}
	out.Quote(text[:3] + readableMove(names))
	return 1
}
