package git

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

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

// quotedIfSpaced quotes a name that would read as several, as git's short status does.
func quotedIfSpaced(name string) string {
	if strings.Contains(name, " ") && name[0] != '"' {
		return `"` + name + `"`
	}
	return name
}

// takeAsIs claims the lines at the start that match, so that the rules for any
// output leave the names in them whole.
func takeAsIs(lines []string, out *engine.Sink, match func(text string) bool) int {
	n := scan.RunLength(lines, match)
	out.Quote(lines[:n]...)
	return n
}

// A memo remembers what was last said of each of a bounded number of things.
type memo map[string]string

// isNews reports whether fact differs from the last one about key.
func (m memo) isNews(key, fact string) bool {
	if last, ok := m[key]; ok && last == fact {
		return false
	}
	if len(m) >= tally.MaxRemembered {
		clear(m)
	}
	// A part of a line would keep its whole batch in memory.
	m[strings.Clone(key)] = strings.Clone(fact)
	return true
}
