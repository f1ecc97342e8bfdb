package git

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// gitChangeMachine is for `git stash list --format` and `git commit --dry-run -z`.
func gitChangeMachine(c engine.Call) bool { return gitHasFormat(c) || slices.Contains(c.Args, "-z") }

func foldGitChange(lines []string, out *engine.Sink) { engine.FoldRecords(lines, out, takeGitChange) }

// takeGitChange folds what git says as it changes the work tree or the history.
// A hook's output is none of it, and passes.
func takeGitChange(lines []string, out *engine.Sink) int {
	for _, take := range [...]engine.Taker{passPatch, takeDiffStat, takeLongStatus, takeGitHints, takeDetachedAdvice, takeGitTracking} {
		if n := take(lines, out); n > 0 {
			return n
		}
	}
	if strings.HasPrefix(lines[0], "CONFLICT (") {
		out.Alert(lines[0])
		return 1
	}
	return takeGitList(lines, out, splitGitTouched)
}

// splitGitTouched reads the lines that merge and checkout print for each file.
func splitGitTouched(text string) (label, name string) {
	if name, ok := strings.CutPrefix(text, "Auto-merging "); ok {
		return "Auto-merging ", name
	}
	if scan.HasAnyPrefix(text, "M\t", "A\t", "D\t") && !strings.Contains(text[2:], "\t") {
		return text[:2], text[2:]
	}
	return "", ""
}

// takeGitTracking names a branch once where its upstream has the same name.
func takeGitTracking(lines []string, out *engine.Sink) int {
	rest, ok := strings.CutPrefix(lines[0], "branch '")
	branch, upstream, _ := strings.Cut(rest, "' set up to track '")
	if !ok || !strings.HasSuffix(upstream, "/"+branch+"'.") {
		return 0
	}
	out.Put("set up to track " + strings.TrimSuffix(upstream, "'."))
	return 1
}

const gitDetachedAdvice = `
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
	if len(lines) < 2 || !strings.HasPrefix(lines[1], "You are in 'detached HEAD' state.") {
		return 0
	}
	advice := strings.Split(gitDetachedAdvice, "\n")
	if len(lines) < len(advice) || !slices.Equal(lines[:len(advice)], advice) {
		return 0
	}
	out.Put("You are in 'detached HEAD' state.")
	return len(advice)
}

// gitAside matches the sentences of a hint that say nothing about the repository.
var gitAside = scan.Lazy(` ?(?:(?:Disable this message with|Turn this message off by running) "git config [^"]*"` +
	`|See the 'Note about fast-forwards' in 'git push --help' for details\.` +
	`|This is usually caused by another repository pushing to the same ref\.)`)

// takeGitHints joins the lines of a wrapped hint.
func takeGitHints(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool { return len(text) > 6 && text[6] != ' ' && strings.HasPrefix(text, "hint: ") })
	if n == 0 {
		return 0
	}
	words := make([]string, n)
	for i, text := range lines[:n] {
		words[i] = strings.TrimPrefix(text, "hint: ")
	}
	if hint := gitAside.Get().ReplaceAllString(strings.Join(words, " "), ""); hint != "" {
		out.Put("hint: " + hint)
	}
	return n
}
