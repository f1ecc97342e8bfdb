package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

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

func statusSection(text string) string {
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
	text, next := lines[0], scan.At(lines, 1)
	switch {
	case statusSection(text) != "":
		return takeStatusSection(lines, out)
	case isStatusHint(text):
	case text == "" && statusSection(next) != "":
	case text == "" && scan.HasAnyPrefix(next, "nothing to commit", "You are currently ", "You have unmerged "):
	case scan.HasAnyPrefix(text,
		`no changes added to commit (use "`, `nothing added to commit but untracked files present (use "`):
		verdict, _, _ := strings.Cut(text, " (")
		out.Put(verdict)
	case strings.HasPrefix(text, "On branch ") && strings.HasPrefix(next, "Your branch is "):
		out.Put(text + ", " + strings.TrimSuffix(strings.TrimPrefix(next, "Your branch is "), "."))
		return 2
	case strings.HasPrefix(text, "Your branch and '"):
		m := divergedLines.Groups(text + next)
		if m == nil {
			return 0
		}
		out.Put("Diverged from " + m[1] + ": ahead " + m[2] + ", behind " + m[3])
		return 2
	case scan.HasEnds(text, "\t", `"`) && strings.Contains(text, `\3`):
		// An entry in another language, or parted from its heading.
		at := strings.IndexByte(text, '"')
		out.Pass(text[:at] + readableMove(text[at:]))
	default:
		return 0
	}
	return 1
}

var divergedLines = scan.Lazy(`^Your branch and ('.+') have diverged,` +
	`and have (\d+) and (\d+) different commits each, respectively\.$`)

func takeStatusSection(lines []string, out *engine.Sink) int {
	heading := statusSection(lines[0])
	out.Alert(heading)
	n := 1
	for ; n < len(lines) && isStatusHint(lines[n]); n++ {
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
	for strings.HasPrefix(scan.At(lines, n), "\t") {
		length := takeList(lines[n:], out, split)
		if length == 0 {
			length = 1
			label, name, ok := strings.Cut(lines[n][1:], ":  ")
			if ok {
				label += ": " + readableMove(strings.TrimLeft(name, " "))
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
	state, indented := strings.CutPrefix(state, "\t")
	known := indented && scan.HasAnyPrefix(state, "modified", "new file", "deleted", "typechange", "both ", "added by ")
	if !known || name == "" || strings.Contains(name, " -> ") || strings.HasSuffix(name, ")") {
		return "", ""
	}
	return " " + state + ": ", name
}

func readableMove(names string) string {
	if from, to, moved := strings.Cut(names, " -> "); moved {
		return readableName(from) + " -> " + readableName(to)
	}
	return readableName(names)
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
		out.Quote(text[:3] + readableMove(text[3:]))
		return 1
	}
	return takeList(lines, out, splitShortStatus)
}

func splitShortStatus(text string) (label, name string) {
	if len(text) < 4 || text[2] != ' ' || text[:2] == "  " || strings.Trim(text[:2], " MTADU?!") != "" {
		return "", ""
	}
	// The short form quotes any name with a space.
	name = text[3:]
	if strings.Contains(name, " ") && !scan.HasEnds(name, `"`, `"`) {
		return "", ""
	}
	return text[:3], name
}
