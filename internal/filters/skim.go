package filters

import (
	"strconv"
	"strings"

	"github.com/rtk/rtk/internal/config"
)

const commandKey = "match_command"

// A skim is the lines of filter files, trusted or not, that choose commands. It
// can only rule a command out, and then no file need be held, summed or parsed.
type skim struct {
	lines   string
	partial bool
}

func skimFiles(paths []string) *skim {
	var s skim
	for _, path := range paths {
		lines, err := config.LinesWith(path, commandKey)
		s.lines, s.partial = s.lines+lines, s.partial || err != nil
	}
	return &s
}

func (s *skim) rulesOut(line string) bool { return !s.partial && !mayServe(s.lines, line) }

// mayServe looks through a file's text for a match_command that matches line.
// Most commands have no filter, and parsing the TOML would cost them as much as
// all the rest of rtk. Where the text is not plain, it says yes.
func mayServe(content, line string) bool {
	for {
		_, rest, found := strings.Cut(content, commandKey)
		if !found {
			return false
		}
		content = rest
		rest, _, _ = strings.Cut(rest, "\n")
		source, plain := plainValue(rest)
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
