package git

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// gitNamesPerLine keeps a list's lines short enough for the size limit to cut
// between them.
const gitNamesPerLine = 24

// gitReadable undoes git's octal escapes in a quoted name. A name that needs
// its quotes for another reason, or would not show as itself, keeps both.
func gitReadable(name string) string {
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

// gitFolder returns the folder of a name, with its slash, or "" if the name has
// none or is no plain path.
func gitFolder(name string) string {
	if strings.ContainsAny(name, "{},\" \t") {
		return ""
	}
	return name[:strings.LastIndexByte(strings.TrimSuffix(name, "/"), '/')+1]
}

// putGitNames lists names after a label. Neighbours in one folder are written as
// a shell expands them: src/{a.go,b.go}.
func putGitNames(label string, names []string, out *engine.Sink) {
	for chunk := range slices.Chunk(names, gitNamesPerLine) {
		plain := make([]string, len(chunk))
		for i, name := range chunk {
			if plain[i] = gitReadable(name); strings.ContainsAny(plain[i], " {") && plain[i][0] != '"' {
				plain[i] = `"` + plain[i] + `"`
			}
		}
		var words []string
		for len(plain) > 0 {
			dir, word, n := gitFolder(plain[0]), plain[0], 1
			if dir != "" {
				n = scan.RunLength(plain, func(name string) bool { return gitFolder(name) == dir })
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

// takeGitList folds the lines at the start that split gives one label.
func takeGitList(lines []string, out *engine.Sink, split func(text string) (label, name string)) int {
	label, _ := split(lines[0])
	if label == "" {
		return 0
	}
	var names []string
	for _, text := range lines {
		next, name := split(text)
		if next != label {
			break
		}
		names = append(names, name)
	}
	putGitNames(label, names, out)
	return len(names)
}

// A gitMemo remembers what was last said of each of a bounded number of things.
type gitMemo map[string]string

const gitMemoSize = 4096

// isNews reports whether fact differs from the last one about key.
func (m gitMemo) isNews(key, fact string) bool {
	if last, ok := m[key]; ok && last == fact {
		return false
	}
	if len(m) >= gitMemoSize {
		clear(m)
	}
	// A part of a line would keep its whole batch in memory.
	m[strings.Clone(key)] = strings.Clone(fact)
	return true
}
