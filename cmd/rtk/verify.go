package main

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/rtk/rtk/internal/filters"
)

type verifyCmd struct {
	Files      []string `arg:"" optional:"" name:"file" help:"Filter files. By default, the project's and your own."`
	Filter     string   `placeholder:"NAME" help:"Only this filter."`
	RequireAll bool     `help:"Fail if a filter has no test."`
}

func (c verifyCmd) Run() error {
	files, err := c.files()
	if err != nil {
		return err
	}
	if len(files) == 0 && c.Filter == "" {
		say(paragraph(fmt.Sprintf("No filter file to check. A filter is a rule of your own for shortening a command's "+
			"output. rtk reads them from %s in a project, and from %s.", filters.ProjectFile, filters.UserPath())))
		return nil
	}
	var found, passed, failed, problems int
	for _, f := range files {
		r := f.Verify(c.Filter)
		found, passed, failed = found+r.Filters, passed+r.Passed, failed+len(r.Failures)
		problems += c.show(f, r)
	}
	if c.Filter != "" && found+problems == 0 {
		return fmt.Errorf("no filter is named %q", c.Filter)
	}
	summary := fmt.Sprintf("%s: %d/%d tests passed", counted(found, "filter"), passed, passed+failed)
	if problems > 0 {
		summary += ", " + counted(problems, "error")
	}
	sayf("%s", summary)
	if failed+problems > 0 {
		return exitStatus(1)
	}
	return nil
}

func (c verifyCmd) files() (files []*filters.File, err error) {
	if len(c.Files) == 0 {
		return filters.Files(""), nil
	}
	for _, path := range c.Files {
		f := filters.Read(path)
		if f == nil {
			return nil, fmt.Errorf("%s: no such file", path)
		}
		files = append(files, f)
	}
	return files, nil
}

// show prints what is wrong with a file, and counts all of it but failed tests.
func (c verifyCmd) show(f *filters.File, r filters.Report) (problems int) {
	if f.Err != nil {
		sayf("ERROR %v", f.Err)
		return 1
	}
	for _, err := range r.Problems {
		sayf("ERROR %s: %v", f.Path, err)
	}
	for _, t := range r.Failures {
		sayf("FAIL %s: filter %s: %s", f.Path, t.Filter, t.Name)
		say("  expected:\n" + quotedLines(t.Expected) + "  got:\n" + quotedLines(t.Actual))
	}
	for _, name := range r.Untested {
		if c.RequireAll {
			sayf("ERROR %s: filter %s has no test", f.Path, name)
			problems++
		}
	}
	for _, s := range r.Shadows {
		sayf("Note: %s: %s", f.Path, shadowWords(s))
	}
	if len(r.Shadows) > 0 {
		say(hanging("  ", "To filter such a command, run it from a script of your own, and let match_command name "+
			"the script. To keep rtk's own rules, remove the filter or take the command out of match_command."))
	}
	if f.Standing != filters.Trusted {
		sayf("Note: %s %s, so it does nothing until you run `rtk trust`.", f.Path, f.Standing.Words())
	}
	return problems + len(r.Problems)
}

// shadowWords says to which commands a filter does not apply.
func shadowWords(s filters.Shadow) string {
	const mostNamed = 3
	var names []string
	for _, command := range s.Commands[:min(len(s.Commands), mostNamed)] {
		names = append(names, "`"+command+"`")
	}
	if rest := len(s.Commands) - len(names); rest > 0 {
		names = append(names, counted(rest, "other command"))
	}
	why := english.WordSeries(names, "or") + ", because rtk's own rules come first."
	if s.Whole {
		return fmt.Sprintf("filter %s never applies to %s", s.Filter, why)
	}
	return fmt.Sprintf("filter %s does not apply to %s It may still serve other commands.", s.Filter, why)
}

// quotedLines shows the spaces and control characters in which two texts may differ.
func quotedLines(text string) (quoted string) {
	for line := range strings.SplitSeq(text, "\n") {
		quoted += fmt.Sprintf("    %q\n", line)
	}
	return quoted
}
