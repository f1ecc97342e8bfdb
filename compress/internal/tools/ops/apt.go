package ops

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

func startApt(c engine.Call) engine.Compressor {
	takeSteps := tally.TakeInstallerSteps(isAptStep, aptGoesOn)
	return engine.Records(takeAptAside, takeSteps, tally.TakePackageList(splitAptChange))(c)
}

func isAptLine(text string) bool {
	return scan.HasAnyPrefix(text, "Reading package lists...", "Preparing to unpack ", "Processing triggers for ")
}

// isAptStep reports progress. The line that reaches a repository is none, since
// it says which ones are in use, and nor is unpacking over an older version.
func isAptStep(text string) bool {
	switch {
	case strings.HasPrefix(text, "Get:"):
		numbered := scan.LeadingDigits(text[len("Get:"):]) > 0
		return numbered && strings.HasSuffix(text, "B]") && !strings.Contains(text, " InRelease ")
	case strings.HasPrefix(text, "Unpacking "):
		return strings.HasSuffix(text, ") ...") && !strings.Contains(text, ") over (")
	case scan.HasAnyPrefix(text, "Preparing to unpack ", "Processing triggers for "):
		return strings.HasSuffix(text, " ...")
	case strings.HasPrefix(text, "(Reading database ... "):
		return strings.HasSuffix(text, " currently installed.)")
	}
	switch strings.TrimSuffix(text, " Done") {
	case "Reading package lists...", "Building dependency tree...", "Reading state information...",
		"debconf: delaying package configuration, since apt-utils is not installed":
		return true
	}
	return strings.HasPrefix(text, "Selecting previously unselected package ")
}

func aptGoesOn(text string) bool {
	return scan.HasAnyPrefix(text, "The following ", "Fetched ", "Setting up ", "Removing ", "Unpacking ", "E: ") ||
		strings.Contains(text, " is already the newest version")
}

func splitAptChange(text string) (label, item string) {
	if change, ok := strings.CutSuffix(text, ") ..."); ok {
		for _, verb := range [...]string{"Setting up ", "Removing "} {
			if item, ok := strings.CutPrefix(change, verb); ok {
				return verb[:len(verb)-1], item + ")"
			}
		}
	}
	return "", ""
}

// takeAptAside drops apt's warning to scripts, its suggestions, and the
// dependencies that the lists of new and upgraded packages name again.
func takeAptAside(lines []string, _ *engine.Sink) int {
	switch lines[0] {
	case "WARNING: apt does not have a stable CLI interface. Use with caution in scripts.":
		return 1 + scan.RunLength(lines[1:], scan.IsBlank)
	case "The following additional packages will be installed:", "Suggested packages:":
		isList := func(text string) bool { return strings.HasPrefix(text, "  ") && scan.IndentOf(text) == 2 }
		n := 1 + scan.RunLength(lines[1:], isList)
		if scan.HasAnyPrefix(scan.At(lines, n), "The following ", "Suggested packages:", "Recommended packages:") {
			return n
		}
	}
	return 0
}
