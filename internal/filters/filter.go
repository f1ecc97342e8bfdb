// Package filters applies the TOML filters of a user and of a project, which are
// in the format of rtk-ai/rtk, to any command but those that keep their compressor.
//
// A filter is someone's rule, not recognised noise, so all that it removes is a
// cut: announced, and made only once the original is saved.
package filters

import (
	"cmp"
	"errors"
	"fmt"
)

// A definition is one [filters.NAME] table.
type definition struct {
	Description  string `toml:"description"`
	MatchCommand string `toml:"match_command"`
	FilterStderr bool   `toml:"filter_stderr"`
	StripANSI    bool   `toml:"strip_ansi"`
	Replace      []struct {
		Pattern     *string `toml:"pattern"`
		Replacement *string `toml:"replacement"`
	} `toml:"replace"`
	MatchOutput []struct {
		Pattern *string `toml:"pattern"`
		Message *string `toml:"message"`
		Unless  *string `toml:"unless"`
	} `toml:"match_output"`
	StripLines []string `toml:"strip_lines_matching"`
	KeepLines  []string `toml:"keep_lines_matching"`
	TruncateAt *int     `toml:"truncate_lines_at"`
	HeadLines  *int     `toml:"head_lines"`
	TailLines  *int     `toml:"tail_lines"`
	MaxLines   *int     `toml:"max_lines"`
	OnEmpty    *string  `toml:"on_empty"`
}

// A Filter is a definition that is ready to apply.
type Filter struct {
	Name string

	def          definition
	replacements []replacement
	verdicts     []verdict
	strip, keep  []*pattern
}

type replacement struct {
	pattern  *pattern
	template string
}

// A verdict is a match_output rule.
type verdict struct {
	pattern, unless *pattern
	message         string
}

func (d definition) check() error {
	switch {
	case d.MatchCommand == "":
		return errors.New("match_command is missing")
	case len(d.StripLines) > 0 && len(d.KeepLines) > 0:
		return errors.New("it has both strip_lines_matching and keep_lines_matching")
	case min(orZero(d.TruncateAt), orZero(d.HeadLines), orZero(d.TailLines), orZero(d.MaxLines)) < 0:
		return errors.New("truncate_lines_at, head_lines, tail_lines and max_lines cannot be negative")
	}
	for _, r := range d.Replace {
		if r.Pattern == nil || r.Replacement == nil {
			return errors.New("each entry of replace needs a pattern and a replacement")
		}
	}
	for _, m := range d.MatchOutput {
		if m.Pattern == nil || m.Message == nil {
			return errors.New("each entry of match_output needs a pattern and a message")
		}
	}
	return nil
}

func compile(name string, d definition) (*Filter, error) {
	err := d.check()
	if err != nil {
		return nil, fmt.Errorf("filter %s: %w", name, err)
	}
	compiled := func(key, source string) *pattern {
		p, bad := compilePattern(source)
		if bad != nil {
			err = cmp.Or(err, fmt.Errorf("filter %s: %s: %w", name, key, bad))
		}
		return p
	}
	f := &Filter{Name: name, def: d}
	compiled("match_command", d.MatchCommand)
	for _, r := range d.Replace {
		f.replacements = append(f.replacements, replacement{compiled("replace", *r.Pattern), *r.Replacement})
	}
	for _, m := range d.MatchOutput {
		v := verdict{pattern: compiled("match_output", *m.Pattern), message: *m.Message}
		if m.Unless != nil {
			v.unless = compiled("unless", *m.Unless)
		}
		f.verdicts = append(f.verdicts, v)
	}
	for _, source := range d.StripLines {
		f.strip = append(f.strip, compiled("strip_lines_matching", source))
	}
	for _, source := range d.KeepLines {
		f.keep = append(f.keep, compiled("keep_lines_matching", source))
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

func orZero(n *int) int {
	if n == nil {
		return 0
	}
	return *n
}
