package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func gitStatusMachine(c engine.Call) bool { return c.HasFlag("-z") }

func foldGitStatus(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, passPatch, takeLongStatus, takeShortStatus)
}

// isGitStatusHint reports advice on staging and syncing, in any language. Advice
// on how to go on with a merge or a rebase, or to leave it, is not among it.
func isGitStatusHint(text string) bool {
	if !strings.HasPrefix(text, "  (") || !strings.HasSuffix(text, ")") {
		return false
	}
	_, command, _ := strings.Cut(text, `"git `)
	return scan.HasAnyPrefix(command, "add <", "add/rm <", "add -f <", "restore ", "rm --cached <", `push"`, `pull"`) ||
		text == "  (commit or discard the untracked or modified content in submodules)"
}

func gitStatusSection(text string) string {
	switch text {
	case "Changes to be committed:":
		return "Staged:"
	case "Changes not staged for commit:":
		return "Not staged:"
	case "Untracked files:":
		return "Untracked:"
	case "Ignored files:":
		return "Ignored:"
	case "Unmerged paths:":
		return text
	}
	return ""
}

func takeLongStatus(lines []string, out *engine.Sink) int {
	text, next := lines[0], ""
	if len(lines) > 1 {
		next = lines[1]
	}
	switch {
	case gitStatusSection(text) != "":
		return takeStatusSection(lines, out)
	case isGitStatusHint(text):
	case text == "" && (gitStatusSection(next) != "" || scan.HasAnyPrefix(next, "nothing to commit", "You are currently ", "You have unmerged ")):
	case strings.HasPrefix(text, `no changes added to commit (use "`), strings.HasPrefix(text, `nothing added to commit but untracked files present (use "`):
		verdict, _, _ := strings.Cut(text, " (")
		out.Put(verdict)
	case strings.HasPrefix(text, "On branch ") && strings.HasPrefix(next, "Your branch is "):
		out.Put(text + ", " + strings.TrimSuffix(strings.TrimPrefix(next, "Your branch is "), "."))
		return 2
	case strings.HasPrefix(text, "Your branch and '"):
		m := gitDiverged.Groups(text + next)
		if m == nil {
			return 0
		}
		out.Put("Diverged from " + m[1] + ": ahead " + m[2] + ", behind " + m[3])
		return 2
	case strings.HasPrefix(text, "\t") && strings.HasSuffix(text, `"`) && strings.Contains(text, `\3`):
		// An entry in another language, or parted from its heading.
		at := strings.IndexByte(text, '"')
		out.Pass(text[:at] + gitReadableMove(text[at:]))
	default:
		return 0
	}
	return 1
}

var gitDiverged = scan.Lazy(`^Your branch and ('.+') have diverged,and have (\d+) and (\d+) different commits each, respectively\.$`)

func takeStatusSection(lines []string, out *engine.Sink) int {
	heading := gitStatusSection(lines[0])
	out.Alert(heading)
	n := 1
	for ; n < len(lines) && isGitStatusHint(lines[n]); n++ {
		if strings.HasSuffix(lines[n], "to mark resolution)") {
			out.Put(lines[n])
		}
	}
	split := splitStatusEntry
	if heading == "Untracked:" || heading == "Ignored:" {
		split = func(text string) (label, name string) {
			if name, ok := strings.CutPrefix(text, "\t"); ok && name != "" {
				return " ", name
			}
			return "", ""
		}
	}
	for n < len(lines) && strings.HasPrefix(lines[n], "\t") {
		length := takeGitList(lines[n:], out, split)
		if length == 0 {
			length = 1
			label, name, ok := strings.Cut(lines[n][1:], ":  ")
			if ok {
				label += ": " + gitReadableMove(strings.TrimLeft(name, " "))
			}
			out.Quote(" " + label)
		}
		n += length
	}
	if n < len(lines) && lines[n] == "" {
		n++
	}
	return n
}

// splitStatusEntry reads an entry that is a state and a name and no more, which
// a rename's or a submodule's is not.
func splitStatusEntry(text string) (label, name string) {
	state, name, _ := strings.Cut(text, ": ")
	name = strings.TrimLeft(name, " ")
	if !strings.HasPrefix(state, "\t") || name == "" || strings.Contains(name, " -> ") || strings.HasSuffix(name, ")") ||
		!scan.HasAnyPrefix(state[1:], "modified", "new file", "deleted", "typechange", "both ", "added by ") {
		return "", ""
	}
	return " " + state[1:] + ": ", name
}

func gitReadableMove(names string) string {
	if from, to, moved := strings.Cut(names, " -> "); moved {
		return gitReadable(from) + " -> " + gitReadable(to)
	}
	return gitReadable(names)
}

func takeShortStatus(lines []string, out *engine.Sink) int {
	if rest, ok := strings.CutPrefix(lines[0], "## "); ok {
		refs, _, _ := strings.Cut(rest, " ")
		branch, upstream, _ := strings.Cut(refs, "...")
		if upstream != "origin/"+branch || !strings.Contains(branch, "/") {
			return 0 // a short name costs less than the words for it
		}
		out.Put("## " + branch + " tracks origin" + rest[len(refs):])
		return 1
	}
	if text := lines[0]; scan.HasAnyPrefix(text, "R  ", "RM ", "C  ") && strings.Contains(text, " -> ") {
		out.Quote(text[:3] + gitReadableMove(text[3:]))
		return 1
	}
	return takeGitList(lines, out, splitShortStatus)
}

func splitShortStatus(text string) (label, name string) {
	if len(text) < 4 || text[2] != ' ' || text[:2] == "  " || strings.Trim(text[:2], " MTADU?!") != "" {
		return "", ""
	}
	// The short form quotes any name with a space.
	if name = text[3:]; strings.Contains(name, " ") && (name[0] != '"' || !strings.HasSuffix(name, `"`)) {
		return "", ""
	}
	return text[:3], name
}
