package git

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// namesPerLine keeps a list's lines short enough for the size limit to cut
// between them.
const namesPerLine = 24

// readableName undoes git's octal escapes in a quoted name. A name that needs
// its quotes for another reason, or would not show as itself, keeps both.
func readableName(name string) string {
	if !strings.HasPrefix(name, `"`) || !strings.Contains(name, `\`) {
		return name
	}
	plain, err := strconv.Unquote(name)
	hidden := func(r rune) bool { return !unicode.IsPrint(r) || r == '"' || r == '\\' }
	switch {
	case err != nil || !utf8.ValidString(name) || !utf8.ValidString(plain) || strings.ContainsFunc(plain, hidden):
		return name
	case strings.Contains(plain, " "):
		return `"` + plain + `"`
	}
	return plain
}

// plainFolder returns the folder of a name, with its slash, or "" if the name has
// none or is no plain path.
func plainFolder(name string) string {
	if strings.ContainsAny(name, "{},\" \t") {
		return ""
	}
	return paths.ParentFolder(name)
}

// putNames lists names after a label. Neighbours in one folder are written as
// a shell expands them: src/{a.go,b.go}.
func putNames(label string, names []string, out *engine.Sink) {
	for chunk := range slices.Chunk(names, namesPerLine) {
		plain := scan.Map(chunk, listedName)
		var words []string
		for len(plain) > 0 {
			dir, word, n := plainFolder(plain[0]), plain[0], 1
			if dir != "" {
				n = scan.RunLength(plain, func(name string) bool { return plainFolder(name) == dir })
			}
			if n > 1 {
				for i := range n {
					plain[i] = plain[i][len(dir):]
				}
				word = dir + "{" + strings.Join(plain[:n], ",") + "}"
			}
			words, plain = append(words, word), plain[n:]
		}
		out.Quote(label + strings.Join(words, " "))
	}
}

// listedName quotes a name that would read as several in a list.
func listedName(name string) string {
	name = readableName(name)
	if strings.ContainsAny(name, " {") && name[0] != '"' {
		return `"` + name + `"`
	}
	return name
}

// takeList folds the lines at the start that split gives one label.
func takeList(lines []string, out *engine.Sink, split func(text string) (label, name string)) int {
	label, _ := split(lines[0])
	if label == "" {
		return 0
	}
	names := scan.ParseRun(lines, func(text string) (string, bool) {
		next, name := split(text)
		return name, next == label
	})
	putNames(label, names, out)
	return len(names)
}

// A memo remembers what was last said of each of a bounded number of things.
type memo map[string]string

const memoSize = 4096

// isNews reports whether fact differs from the last one about key.
func (m memo) isNews(key, fact string) bool {
	if last, ok := m[key]; ok && last == fact {
		return false
	}
	if len(m) >= memoSize {
		clear(m)
	}
	// A part of a line would keep its whole batch in memory.
	m[strings.Clone(key)] = strings.Clone(fact)
	return true
}
