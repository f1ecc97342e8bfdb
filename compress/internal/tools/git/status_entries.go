package git

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// The headings of a long status.
const (
	stagedSection    = "Changes to be committed:"
	unstagedSection  = "Changes not staged for commit:"
	unmergedSection  = "Unmerged paths:"
	untrackedSection = "Untracked files:"
	ignoredSection   = "Ignored files:"
)

func isStatusSection(text string) bool {
	headings := []string{stagedSection, unstagedSection, unmergedSection, untrackedSection, ignoredSection}
	return slices.Contains(headings, text)
}

// stateLetters gives the short form's letters for the long form's words.
var stateLetters = map[string]string{
	"modified": "M", "new file": "A", "deleted": "D", "typechange": "T", "renamed": "R", "copied": "C",
	"both modified": "UU", "both added": "AA", "both deleted": "DD",
	"added by us": "AU", "added by them": "UA", "deleted by us": "DU", "deleted by them": "UD",
}

// A statusEntry is a line of the short form.
type statusEntry struct {
	code string // two columns: the index, then the work tree
	from string // a renamed or copied file's old name
	name string
}

func (e statusEntry) String() string {
	if e.from != "" {
		return e.code + " " + quotedIfSpaced(e.from) + " -> " + quotedIfSpaced(e.name)
	}
	return e.code + " " + quotedIfSpaced(e.name)
}

func (e statusEntry) isTracked() bool { return e.code != "??" && e.code != "!!" }

// parseStatusEntry reads a line of a section. It refuses one that says more than
// the short form can, as a submodule's does.
func parseStatusEntry(section, text string) (e statusEntry, ok bool) {
	text, ok = strings.CutPrefix(text, "\t")
	switch {
	case !ok || text == "":
		return e, false
	case section == untrackedSection:
		return statusEntry{code: "??", name: readableName(text)}, true
	case section == ignoredSection:
		return statusEntry{code: "!!", name: readableName(text)}, true
	}
	state, name, _ := strings.Cut(text, ": ")
	name = strings.TrimLeft(name, " ")
	e.code = stateLetters[state]
	if e.code == "R" || e.code == "C" {
		e.from, name, _ = strings.Cut(name, " -> ")
	}
	switch section {
	case stagedSection:
		e.code += " "
	case unstagedSection:
		e.code = " " + e.code
	}
	e.from, e.name = readableName(e.from), readableName(name)
	return e, len(e.code) == 2 && name != "" && !strings.HasSuffix(name, ")") && !strings.Contains(name, " -> ")
}

// takeSections takes the sections that follow one another. One that breaks off,
// or has a strange entry, keeps its heading and its long form.
func (s *longStatus) takeSections(lines []string, out *engine.Sink) int {
	var entries []statusEntry
	var advice []string
	section, n := s.open, 0
	s.open = ""
	for n < len(lines) {
		at := n
		if isStatusSection(lines[at]) {
			section, at = lines[at], at+1
		}
		if section == "" {
			break
		}
		hints := lines[at : at+scan.RunLength(lines[at:], isStatusHint)]
		at += len(hints)
		parse := func(text string) (statusEntry, bool) { return parseStatusEntry(section, text) }
		found := scan.ParseRun(lines[at:], parse)
		at += len(found)
		if scan.At(lines, at) != "" {
			if n == 0 && (at > 0 || strings.HasPrefix(lines[0], "\t")) {
				return takeLongSection(section, lines, out)
			}
			break
		}
		if at == len(lines) {
			s.open = section
		}
		if i := slices.IndexFunc(hints, isResolutionHint); i >= 0 {
			advice = append(advice, hints[i])
		}
		entries, section, n = append(entries, found...), "", min(at+1, len(lines))
	}
	out.Quote(scan.Map(inShortOrder(entries), statusEntry.String)...)
	out.Put(advice...)
	return n
}

func isResolutionHint(text string) bool { return strings.HasSuffix(text, "to mark resolution)") }

// takeLongSection keeps a section as git wrote it, but for its hints.
func takeLongSection(section string, lines []string, out *engine.Sink) int {
	out.Begin(&engine.Record{}, section)
	n := 0
	if lines[0] == section {
		n++
	}
	n += scan.RunLength(lines[n:], isStatusHint)
	return n + takeAsIs(lines[n:], out, scan.StartsWith("\t"))
}

// inShortOrder puts tracked files first, by name, and gives one line to a file
// that has both staged and unstaged changes.
func inShortOrder(entries []statusEntry) (merged []statusEntry) {
	tracked := scan.RunLength(entries, statusEntry.isTracked)
	slices.SortStableFunc(entries[:tracked], func(a, b statusEntry) int {
		return cmp.Compare(strings.Trim(a.name, `"`), strings.Trim(b.name, `"`))
	})
	merged = entries[:0]
	for _, e := range entries {
		last := len(merged) - 1
		changedAgain := last >= 0 && merged[last].name == e.name && merged[last].code[1] == ' '
		if changedAgain && e.code[0] == ' ' && e.from == "" {
			merged[last].code = merged[last].code[:1] + e.code[1:]
		} else {
			merged = append(merged, e)
		}
	}
	return merged
}
