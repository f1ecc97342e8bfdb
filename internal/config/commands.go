package config

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rtk/rtk/rewrite"
)

// A pattern is the first words of a command or, if it starts with ^, a regular expression.
type pattern struct {
	text  string
	words []string
	re    *regexp.Regexp
}

type patterns []pattern

func (e entry) patterns() (ps patterns, err error) {
	if e.kind != unstable.Array {
		return nil, errors.New(`must be a list of strings, as in ["git push"]`)
	}
	if len(e.list) > maxEntries {
		return nil, fmt.Errorf("has over %d entries", maxEntries)
	}
	for _, text := range e.list {
		p := pattern{text: strings.TrimSpace(text)}
		if strings.HasPrefix(p.text, "^") {
			p.re, err = regexp.Compile(p.text)
		} else {
			p.words = strings.Fields(text)
		}
		if err != nil {
			return nil, fmt.Errorf("has %q: %w", text, err)
		}
		if p.text != "" {
			ps = append(ps, p)
		}
	}
	return ps, nil
}

func (ps patterns) texts() []string {
	texts := []string{}
	for _, p := range ps {
		texts = append(texts, p.text)
	}
	return texts
}

func (p pattern) matches(argv []string) bool {
	if len(argv) == 0 {
		return false
	}
	if p.re != nil {
		return p.re.MatchString(strings.Join(argv, " "))
	}
	n := len(p.words)
	return len(argv) >= n && path.Base(argv[0]) == path.Base(p.words[0]) && slices.Equal(argv[1:n], p.words[1:])
}

func wordsOf(c rewrite.Command) []string { return append(strings.Fields(c.Name), c.Args...) }

// behindPrefixes returns argv without wrappers and transparent prefixes, and whether it had one of those.
func (c *Config) behindPrefixes(argv []string) (inner []string, found bool) {
	for {
		argv = rewrite.Simple{Words: argv}.Peeled()
		longest := 0
		for _, p := range c.prefixes {
			if p.matches(argv) && len(argv) > len(p.words) {
				longest = max(longest, len(p.words))
			}
		}
		if longest == 0 {
			return argv, found
		}
		argv, found = argv[longest:], true
	}
}

// names reports whether one of ps matches argv as it was typed, without its
// program's folder, or as the table reads it: `pytest` names `python3 -m pytest`.
func (c *Config) names(ps patterns, argv []string) bool {
	if len(ps) == 0 || len(argv) == 0 {
		return false
	}
	inner, _ := c.behindPrefixes(argv)
	forms := [][]string{argv, rewrite.Simple{Words: argv}.Peeled(), wordsOf(rewrite.Lookup(inner))}
	if len(inner) > 0 {
		forms = append(forms, append([]string{path.Base(inner[0])}, inner[1:]...))
	}
	return slices.ContainsFunc(ps, func(p pattern) bool { return slices.ContainsFunc(forms, p.matches) })
}

// Excludes reports whether the output of argv must be left alone.
func (c *Config) Excludes(argv []string) bool { return c.Fault != nil || c.names(c.exclude, argv) }

// ExcludesLine reports whether any command of a shell line is excluded. Its
// output cannot be told from the others', so all of it must be left alone.
func (c *Config) ExcludesLine(line string) bool {
	if len(c.exclude) == 0 {
		return c.Fault != nil
	}
	commands, _ := rewrite.Commands(line)
	return slices.ContainsFunc(commands, func(s rewrite.Simple) bool { return c.Excludes(s.Words) })
}

// Includes reports whether argv is to run under rtk even if it is not in the table.
func (c *Config) Includes(argv []string) bool {
	if inner, found := c.behindPrefixes(argv); found {
		if command := rewrite.Lookup(inner); command.Tool != "" || command.Read {
			return !command.Read
		}
	}
	return c.names(c.include, argv)
}

// Rewrite returns the options for every rewriting of a line.
func (c *Config) Rewrite(binary string) rewrite.Options {
	return rewrite.Options{
		Binary:  binary,
		Skip:    func(_ rewrite.Command, argv []string) bool { return c.Excludes(argv) },
		Include: func(_ rewrite.Command, argv []string) bool { return c.Includes(argv) },
	}
}

// Printers is [rewrite.Printers], but nil too for a line that is excluded.
func (c *Config) Printers(line string) []rewrite.Command {
	if c.ExcludesLine(line) {
		return nil
	}
	return rewrite.Printers(line)
}

// ExcludesAny reports whether one of the commands is excluded.
func (c *Config) ExcludesAny(commands []rewrite.Command) bool {
	return slices.ContainsFunc(commands, func(command rewrite.Command) bool { return c.Excludes(wordsOf(command)) })
}

// SeenThrough replaces each command that is a transparent prefix with the one behind it.
func (c *Config) SeenThrough(commands []rewrite.Command) []rewrite.Command {
	if len(c.prefixes) == 0 {
		return commands
	}
	commands = slices.Clone(commands)
	for i, outer := range commands {
		words := outer.Typed
		if words == nil {
			words = wordsOf(outer)
		}
		if argv, found := c.behindPrefixes(words); found {
			inner := rewrite.Lookup(argv)
			inner.Read = inner.Read || outer.Read
			inner.Secret = inner.Secret || outer.Secret
			inner.Follow = inner.Follow || outer.Follow
			inner.Reordered = inner.Reordered || outer.Reordered
			inner.Fragment, inner.MaxLines = outer.Fragment, outer.MaxLines
			commands[i] = inner
		}
	}
	return commands
}
