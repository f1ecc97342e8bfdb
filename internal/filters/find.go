package filters

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/rewrite"
)

// A Finder chooses filters for commands that run in Dir, or in the working
// directory if that is empty. It reads the files when first it needs them.
type Finder struct {
	Dir string

	files  []*File
	loaded bool
}

// For returns the filter that serves c, or nil.
func (fd *Finder) For(c rewrite.Command) *Filter {
	c, ok := c.ForFilter()
	if !ok || !eligible(c) {
		return nil
	}
	line := strings.Join(append([]string{c.Name}, c.Args...), " ")
	files := slices.Clone(fd.trusted())
	if !debugging() {
		files = slices.DeleteFunc(files, func(f *File) bool { return !mayServe(string(f.Content), line) })
	}
	return first(files, line, func(_ string, d definition) (bool, error) {
		return matchesCommand(d.MatchCommand, line)
	})
}

// Rewrite returns the options for rewriting a line that will run in dir: those of
// the settings, and any command that a filter serves.
func Rewrite(binary, dir string) rewrite.Options {
	opts, finder := config.Current().Rewrite(binary), Finder{Dir: dir}
	included := opts.Include
	opts.Include = func(c rewrite.Command, argv []string) bool {
		return included(c, argv) || finder.For(c) != nil
	}
	return opts
}

// Named returns the filter of that name, or nil.
func (fd *Finder) Named(name string) *Filter {
	return first(fd.trusted(), name, func(other string, _ definition) (bool, error) { return other == name, nil })
}

// eligible reports whether a filter may cut what c prints.
func eligible(c rewrite.Command) bool {
	asksForHelp := slices.Contains(c.Args, "--help") || slices.Contains(c.Args, "--version")
	return !c.Read && !c.Secret && !c.Follow && !c.Fragment && !asksForHelp
}

// AsksForData reports flags that ask for a format which is not JSON, and which
// therefore cannot be told by how it starts.
func AsksForData(args []string) bool {
	formats := []string{"csv", "tsv", "xml", "yaml"}
	for i, arg := range args {
		flag, value, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			value = args[i+1]
		}
		choosesFormat := slices.Contains([]string{"-o", "-f", "--output", "--format", "--output-format"}, flag)
		namesFormat := strings.HasPrefix(flag, "--") && slices.Contains(formats, flag[2:])
		if namesFormat || (choosesFormat && slices.Contains(formats, value)) {
			return true
		}
	}
	return false
}

func first(files []*File, wanted string, matches func(name string, d definition) (bool, error)) *Filter {
	for _, file := range files {
		if file.parse().Err != nil {
			debugf("skipped %v", file.Err)
		}
		for _, name := range file.Names() {
			ok, err := matches(name, file.Filters[name])
			var f *Filter
			if ok {
				f, err = compile(name, file.Filters[name])
			}
			if err != nil {
				debugf("skipped %s in %s: %v", name, file.Path, err)
			} else if ok {
				debugf("%q: filter %s in %s", wanted, name, file.Path)
				return f
			}
		}
	}
	debugf("%q: no filter matches", wanted)
	return nil
}

func (fd *Finder) trusted() []*File {
	if os.Getenv("RTK_NO_TOML") == "1" {
		debugf("RTK_NO_TOML=1 is set")
		return nil
	}
	if !fd.loaded {
		fd.loaded = true
		for _, f := range unparsed(fd.Dir) {
			if f.Standing == Trusted {
				fd.files = append(fd.files, f)
			} else {
				debugf("skipped %s: it %s; see rtk trust", f.Path, f.Standing.Words())
			}
		}
	}
	return fd.files
}

func debugging() bool {
	value := os.Getenv("RTK_TOML_DEBUG")
	return value != "" && value != "0"
}

func debugf(format string, args ...any) {
	if debugging() {
		fmt.Fprintln(os.Stderr, "[rtk:toml]", screen.Plain(fmt.Sprintf(format, args...)))
	}
}
