package diag

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// patternOf returns a wording with "_" for each quoted name and each number. It is
// hand-written because a regular expression took most of the time of every linter.
func patternOf(wording string) string {
	var b strings.Builder
	b.Grow(len(wording))
	for line := range strings.Lines(wording) {
		lastCurly, written := strings.LastIndex(line, "’"), 0
		for i := 0; i < len(line); i++ {
			if scan.IsLetter(line[i]) || line[i] == ' ' {
				continue
			}
			if n := valueLength(line, i, i < lastCurly); n > 0 {
				b.WriteString(line[written:i])
				b.WriteByte('_')
				written = i + n
				i = written - 1
			}
		}
		b.WriteString(line[written:])
	}
	return b.String()
}

// valueLength measures the quoted name or the number at line[i], or returns 0.
// curlyCloses says that a closing curly quote follows somewhere.
func valueLength(line string, i int, curlyCloses bool) int {
	inWord := i > 0 && scan.IsWordByte(line[i-1])
	switch c, rest := line[i], line[i:]; {
	case c == '"', c == '`', c == '\'' && !inWord:
		if end := strings.IndexByte(rest[1:], c); end >= 0 {
			return end + 2
		}
	case scan.IsDigit(c) && !inWord:
		if n := scan.LeadingDigits(rest); n == len(rest) || !scan.IsWordByte(rest[n]) {
			return n
		}
	case curlyCloses && strings.HasPrefix(rest, "‘"):
		return strings.Index(rest, "’") + len("’")
	}
	return 0
}
