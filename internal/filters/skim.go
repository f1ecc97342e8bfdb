package filters

import (
	"bytes"
	"strconv"
	"strings"
)

// mayServe looks through a file's text for a match_command that matches line.
// Most commands have no filter, and parsing the TOML would cost them as much as
// all the rest of rtk. Where the text is not plain, it says yes.
func mayServe(content []byte, line string) bool {
	for {
		_, rest, found := bytes.Cut(content, []byte("match_command"))
		if !found {
			return false
		}
		content = rest
		rest, _, _ = bytes.Cut(rest, []byte("\n"))
		source, plain := plainValue(string(rest))
		if !plain {
			return true
		}
		if ok, _ := matchesCommand(source, line); ok {
			return true
		}
	}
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
