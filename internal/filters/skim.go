package filters

import (
	"strconv"
	"strings"
)

// mayServe looks through a file's text for a match_command that matches line.
// Where the text is not plain, it says yes. Most commands have no filter: with 60
// filters in the file, parsing it would raise the time that rtk adds to them by 30%.
func mayServe(content, line string) bool {
	for _, afterKey := range strings.Split(content, "match_command")[1:] {
		assignment, _, _ := strings.Cut(afterKey, "\n")
		source, plain := plainValue(assignment)
		if !plain {
			return true
		}
		if ok, _ := matchesCommand(source, line); ok {
			return true
		}
	}
	return false
}

// plainValue reads `= 'text'` or `= "text"`. A triple quote reads as empty.
func plainValue(s string) (value string, ok bool) {
	s, assigns := strings.CutPrefix(strings.TrimSpace(s), "=")
	s = strings.TrimSpace(s)
	if literal, quoted := strings.CutPrefix(s, "'"); quoted {
		value, _, ok = strings.Cut(literal, "'")
	} else if quoted, err := strconv.QuotedPrefix(s); err == nil {
		value, err = strconv.Unquote(quoted)
		ok = err == nil && !strings.Contains(quoted, `\x`) // a character in TOML, a byte in Go
	}
	return value, assigns && ok && value != ""
}

func matchesCommand(source, line string) (bool, error) {
	if !strings.HasPrefix(line, requiredStart(source)) {
		return false, nil
	}
	p, err := compilePattern(source)
	return err == nil && p.matches(line), err
}
