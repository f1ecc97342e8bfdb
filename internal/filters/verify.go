package filters

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A Test is one [[tests.NAME]] entry.
type Test struct {
	Name     string `toml:"name"`
	Input    string `toml:"input"`
	Expected string `toml:"expected"`
}

// A Failure is a test whose filter gave something else.
type Failure struct {
	Test
	Filter, Actual string
}

// A Report is the outcome of a file's tests.
type Report struct {
	Filters, Passed int
	Failures        []Failure
	Untested        []string // filters that have no test
	Shadows         []Shadow
	Problems        []error // filters that cannot apply, and tests that have no filter
}

// Verify compiles f's filters and runs their tests, or only those of one name.
func (f *File) Verify(only string) Report {
	var r Report
	for _, name := range f.Names() {
		if only != "" && name != only {
			continue
		}
		r.Filters++
		filter, err := compile(name, f.Filters[name])
		if err != nil {
			r.Problems = append(r.Problems, err)
			continue
		}
		if s := shadowOf(name, filter.def.MatchCommand); len(s.Commands) > 0 {
			r.Shadows = append(r.Shadows, s)
		}
		if len(f.Tests[name]) == 0 {
			r.Untested = append(r.Untested, name)
		}
		for _, t := range f.Tests[name] {
			// A string over several lines keeps the line ends that the file was saved with.
			t.Expected = strings.TrimRight(strings.ReplaceAll(t.Expected, "\r\n", "\n"), "\n")
			if actual := strings.TrimRight(filter.apply(t.Input), "\n"); actual != t.Expected {
				r.Failures = append(r.Failures, Failure{t, name, actual})
			} else {
				r.Passed++
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(f.Tests)) {
		if _, ok := f.Filters[name]; !ok && (only == "" || name == only) {
			r.Problems = append(r.Problems, fmt.Errorf("tests.%s: there is no filter of that name", name))
		}
	}
	return r
}

// Problems returns why the file, or some of its filters, cannot apply.
func (f *File) Problems() (problems []error) {
	if f.Err != nil {
		return []error{f.Err}
	}
	for _, name := range f.Names() {
		if _, err := compile(name, f.Filters[name]); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", f.Path, err))
		}
	}
	return problems
}
