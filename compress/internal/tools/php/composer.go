package php

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

type composer struct {
	locked    tally.NameSet // the changes that were listed for the lock file
	applying  bool          // the changes that follow are to the vendor folder
	badOption bool          // an option was refused, so the list of options helps
}

var (
	// composerChange is "  - Upgrading acme/log (1.0.0 => 1.2.0)". A package that is linked or cloned says so instead.
	composerChange = scan.Lazy(`^  - (Locking|Installing|Upgrading|Downgrading|Removing) ` +
		`(\S+/\S+ \([^()]+\))(?:: Extracting archive)?$`)
	composerDownload = scan.Lazy(`^  - Downloading \S+/\S+ \([^()]+\)$`)
	composerPlan     = scan.Lazy(`^(?:Installs|Updates|Removals): [\w.-]+/[\w.-]+(?:[:,]|$)`)
	composerMeter    = scan.Lazy(`^(?: *\d+(?:/\d+)? \[[=>-]{28}\](?: +\d+%)?(?: +(?:< )?\d+ (?:sec|min)s?)?)+`)
	composerUsage    = scan.Lazy(`^[a-z]+ \[--.*\] \[--\] \[?<\w+>\.\.\.\]?$`)
	composerFunding  = scan.Lazy(`^\d+ packages? you are using (?:is|are) looking for funding\.$`)
)

func startComposer(engine.Call) engine.Compressor { return &composer{locked: tally.NameSet{}} }

func isComposerLine(text string) bool {
	return scan.HasAnyPrefix(text, "Lock file operations: ", "Installing dependencies from lock file") ||
		scan.HasEnds(text, "  - ", "): Extracting archive")
}

func (c *composer) Fold(lines []string, out *engine.Sink) {
	namesOption := func(text string) bool { return strings.Contains(text, `" option `) }
	c.badOption = c.badOption || slices.ContainsFunc(lines, namesOption)
	engine.FoldRecords(lines, out, c.takeLine, tally.TakeInstallerSteps(isComposerStep, composerGoesOn),
		c.takeLocked, tally.TakePackageList(c.splitChange))
}

func (c *composer) takeLine(lines []string, out *engine.Sink) int {
	switch text := lines[0]; {
	case scan.HasAnyPrefix(text, "Lock file operations: ", "Package operations: "):
		c.applying = strings.HasPrefix(text, "Package")
		out.Put(text)
	case composerMeter.Matches(text):
		// With --ansi the next line is drawn over the meter.
		if rest := composerMeter.Get().ReplaceAllString(text, ""); rest != "" {
			out.Put(rest)
		}
	case composerFunding.Matches(text):
	case text == "Use the `composer fund` command to find out more!":
	case !c.badOption && composerUsage.Matches(text):
	default:
		return 0
	}
	return 1
}

func isComposerStep(text string) bool {
	return composerDownload.Matches(text) || composerPlan.Matches(text) ||
		scan.HasEnds(text, "Dependency resolution completed in ", " seconds") ||
		text == "Loading composer repositories with package information" || text == "Updating dependencies" ||
		text == "Verifying lock file contents can be installed on current platform."
}

func composerGoesOn(text string) bool {
	return composerMeter.Matches(text) ||
		scan.HasAnyPrefix(text, "  - ", "Lock file operations: ", "Package operations: ", "Nothing to ")
}

// splitChange returns what happens to which package, and remembers it if it happens in the lock file.
func (c *composer) splitChange(text string) (label, item string) {
	m := composerChange.Groups(text)
	if m == nil {
		return "", ""
	}
	if !c.applying {
		c.locked.Add(strings.Replace(m[1], "Locking", "Installing", 1) + m[2])
	}
	return "  - " + m[1], m[2]
}

// takeLocked counts the changes that only carry out what was listed for the lock file.
func (c *composer) takeLocked(lines []string, out *engine.Sink) int {
	first := composerChange.Groups(lines[0])
	if !c.applying || first == nil {
		return 0
	}
	n := scan.RunLength(lines, func(text string) bool {
		m := composerChange.Groups(text)
		return m != nil && m[1] == first[1] && c.locked[m[1]+m[2]]
	})
	if n < tally.MinRepeats {
		return 0
	}
	out.Put("  - " + first[1] + " [" + english.Plural(n, "package", "") + " named in the lock file operations]")
	return n
}
