package generic

import (
	"iter"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

const (
	maxAliases      = 4
	maxAliasFolders = 2048 // distinct folders that are weighed in one batch
	minAliasBytes   = 24
	minAliasUses    = 4
	minAliasGain    = 30 // tokens, after the line that explains the alias
)

// aliasPaths spells out once the long start that many paths or URLs share, and
// then writes only its last folder, as in "…/shop/src/cart.go".
func aliasPaths(lines []engine.Line, prose []bool) []engine.Line {
	uses := map[string]int{}
	for i, l := range lines {
		if !prose[i] {
			continue
		}
		for from, to := range longFolders(l.Text) {
			if folder := l.Text[from:to]; len(uses) < maxAliasFolders || uses[folder] > 0 {
				uses[folder]++
			}
		}
	}
	prefixes := chooseAliases(uses, lines)
	if len(prefixes) == 0 {
		return lines
	}
	var notes []engine.Line
	// On top, since a note in the middle would part a record from its heading.
	for _, prefix := range prefixes {
		note := "[below, " + pathAlias(prefix) + " is short for " + prefix + "]"
		notes = append(notes, engine.Line{Text: note, Mark: engine.Vital})
	}
	for i, l := range lines {
		if prose[i] {
			lines[i].Text = withAliases(l.Text, prefixes)
		}
	}
	return append(notes, lines...)
}

// pathAlias is the last folder of prefix, which ends in a slash. A name that any
// project has takes its parent along, or a library's src would seem the user's.
func pathAlias(prefix string) string {
	above := paths.ParentFolder(prefix)
	switch prefix[len(above):] {
	case "src/", "lib/", "bin/", "pkg/", "cmd/", "internal/", "include/", "dist/", "build/", "test/", "tests/":
		above = paths.ParentFolder(above)
	}
	return "…/" + prefix[len(above):]
}

// chooseAliases returns the prefixes that save most. It deletes from uses the folders that they cover.
func chooseAliases(uses map[string]int, lines []engine.Line) (prefixes []string) {
	isTaken := func(prefix string) bool {
		return slices.ContainsFunc(prefixes, func(p string) bool { return pathAlias(p) == pathAlias(prefix) })
	}
	for range maxAliases {
		best, most := "", minAliasGain
		for prefix, n := range prefixUses(uses) {
			if n < minAliasUses || isTaken(prefix) {
				continue
			}
			long, short := scan.EstimateTokens(prefix), scan.EstimateTokens(pathAlias(prefix))
			// The estimate counts each slash, which a tokenizer mostly joins to a word.
			gain := (n*(long-short)-long-short)*2/3 - 8
			if gain > most || gain == most && prefix < best {
				best, most = prefix, gain
			}
		}
		if best == "" {
			break
		}
		for folder := range uses {
			if strings.HasPrefix(folder, best) {
				delete(uses, folder)
			}
		}
		alias := pathAlias(best)
		if !slices.ContainsFunc(lines, func(l engine.Line) bool { return strings.Contains(l.Text, alias) }) {
			prefixes = append(prefixes, best)
		}
	}
	return prefixes
}

// prefixUses counts each folder's uses towards the folders above it too.
func prefixUses(uses map[string]int) map[string]int {
	total := make(map[string]int, len(uses))
	for folder, n := range uses {
		for depth := 0; len(folder) >= minAliasBytes && depth < paths.MaxDepth; depth++ {
			total[folder] += n
			folder = paths.ParentFolder(folder)
		}
	}
	return total
}

func withAliases(text string, prefixes []string) string {
	var b strings.Builder
	done := 0
	for from, to := range longFolders(text) {
		if i := slices.IndexFunc(prefixes, func(p string) bool { return strings.HasPrefix(text[from:to], p) }); i >= 0 {
			b.WriteString(text[done:from])
			b.WriteString(pathAlias(prefixes[i]))
			done = from + len(prefixes[i])
		}
	}
	if done == 0 {
		return text
	}
	return b.String() + text[done:]
}

// longFolders yields where the folder of each absolute path or URL in text
// starts and ends.
func longFolders(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := 0; ; {
			slash := strings.IndexByte(text[at:], '/')
			if slash < 0 {
				return
			}
			from := at + slash
			for at = from; at < len(text) && isPathByte(text[at]); {
				at++
			}
			to := from + strings.LastIndexByte(text[from:at], '/') + 1
			from, ok := pathStart(text, from)
			if ok && to-from >= minAliasBytes && !yield(from, to) {
				return
			}
		}
	}
}

func isPathByte(c byte) bool { return scan.IsNameByte(c) || c == '@' || c == '+' }

// pathStart returns where the path begins whose first slash is at slash, unless
// it is relative or the middle of something else.
func pathStart(text string, slash int) (from int, ok bool) {
	before := text[:slash]
	if strings.HasPrefix(text[slash:], "//") {
		for _, scheme := range [...]string{"https:", "http:", "file:"} {
			before = strings.TrimSuffix(before, scheme)
		}
		if len(before) == slash {
			return 0, false
		}
	} else {
		before = strings.TrimSuffix(before, "~")
	}
	return len(before), before == "" || strings.IndexByte(" \t'\"([<=:,", before[len(before)-1]) >= 0
}
