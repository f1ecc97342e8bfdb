package git

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// changeMachine is for `git stash list --format` and `git commit --dry-run -z`.
func changeMachine(c engine.Call) bool { return hasFormat(c) || slices.Contains(c.Args, "-z") }

func startChange(c engine.Call) engine.Compressor { return engine.Records(changeTakers()...)(c) }

// changeTakers fold what git says as it changes the work tree or the history.
// A hook's output is none of it, and passes.
func changeTakers() []engine.Taker {
	return []engine.Taker{
		passPatch, takeDiffStat, new(longStatus).take, takeHints, takeDetachedAdvice, takeTracking, takeTouched,
	}
}

// takeTouched claims the lines that merge and checkout print for each file.
func takeTouched(lines []string, out *engine.Sink) int {
	if strings.HasPrefix(lines[0], "CONFLICT (") {
		out.Alert(lines[0])
		return 1
	}
	return takeAsIs(lines, out, scan.StartsWith("Auto-merging ", "M\t", "A\t", "D\t"))
}

// takeTracking names a branch once where its upstream has the same name.
func takeTracking(lines []string, out *engine.Sink) int {
	rest, ok := strings.CutPrefix(lines[0], "branch '")
	branch, upstream, _ := strings.Cut(rest, "' set up to track '")
	if !ok || !strings.HasSuffix(upstream, "/"+branch+"'.") {
		return 0
	}
	out.Put("set up to track " + strings.TrimSuffix(upstream, "'."))
	return 1
}

const detachedAdvice = `
You are in 'detached HEAD' state. You can look around, make experimental
changes and commit them, and you can discard any commits you make in this
state without impacting any branches by switching back to a branch.

If you want to create a new branch to retain commits you create, you may
do so (now or later) by using -c with the switch command. Example:

  git switch -c <new-branch-name>

Or undo this operation with:

  git switch -

Turn off this advice by setting config variable advice.detachedHead to false
`

func takeDetachedAdvice(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(scan.At(lines, 1), "You are in 'detached HEAD' state.") {
		return 0
	}
	advice := strings.Split(detachedAdvice, "\n")
	if len(lines) < len(advice) || !slices.Equal(lines[:len(advice)], advice) {
		return 0
	}
	out.Put("You are in 'detached HEAD' state.")
	return len(advice)
}

// hintAside matches the sentences of a hint that say nothing about the repository.
var hintAside = scan.Lazy(` ?(?:(?:Disable this message with|Turn this message off by running) "git config [^"]*"` +
	`|See the 'Note about fast-forwards' in 'git push --help' for details\.` +
	`|This is usually caused by another repository pushing to the same ref\.)`)

// takeHints joins the lines of a wrapped hint.
func takeHints(lines []string, out *engine.Sink) int {
	words := scan.ParseRun(lines, func(text string) (string, bool) {
		rest, ok := strings.CutPrefix(text, "hint: ")
		return rest, ok && rest != "" && rest[0] != ' '
	})
	if len(words) == 0 {
		return 0
	}
	if hint := hintAside.Get().ReplaceAllString(strings.Join(words, " "), ""); hint != "" {
		out.Put("hint: " + hint)
	}
	return len(words)
}
