package dotnet

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

var (
	projectStep = scan.Lazy(`^(?:Done Building )?Project ".*(?:default targets|target\(s\))\)\.$`)
	targetName  = scan.Lazy(`^[A-Z_]\w+:$`)
	compilerRun = scan.Lazy(`^(?:/|[A-Z]:\\).*[/\\](?:csc|vbc)(?:\.dll|\.exe)?"? /noconfig `)
)

// chores are how the routine lines of the SDK's own targets begin.
var chores = []string{
	"Building solution configuration ", "Skipping target \"", "Build started, please wait...", "Build completed.",
	"Copying file from \"", "Copying reference assembly from \"", "Creating \"", "Creating directory \"", "Touching \"",
	"Deleting file \"", "Source Link is empty, ", "Setting DOTNET_ROOT to ",

	"Determining projects to restore...", "All projects are up-to-date for restore.", "Restored ",
	"Restoring packages for ", "Assets file has not changed.", "Writing assets file to disk.",
	"Generating MSBuild file ", "X.509 certificate chain validation will use ",
	"Loading prune package data from ", "Failed to load prune package data from PrunePackageData folder, loading ",
	"Looking for targeting packs in ", "Pack directories found: ", "Found package overrides file ",

	"Compilation request ", "CommandLine = '", "BuildResponseFile = '", "Attempt to open named pipe ",
	"Attempt to connect named pipe ", "Named pipe '", "Begin writing request for ", "End writing request for ",
	"Begin reading response for ", "End reading response for ", "CompilerServer: server - server processed ",
}

// takeSteps cuts the routine of a verbose build. A target's name stays above
// anything else that it printed, and the last line stays if the build may hang there.
func (m *msbuild) takeSteps(lines []string, out *engine.Sink) int {
	m.verbose = m.verbose || strings.Contains(lines[0], `Project "`) && projectStep.Matches(withoutMargin(lines[0]))
	if !m.verbose {
		return 0
	}
	n := scan.RunLength(lines, isRoutine)
	target := lastTarget(lines[:n])
	var kept []string
	switch {
	case n == 0:
		return 0
	case n == len(lines):
		kept = lines[n-1:]
	case target != "" && !isBuildResult(lines[n]) && scan.IndentOf(lines[n]) > 0:
		kept = []string{target}
	}
	if n == len(kept) || !out.Cut(n-len(kept), "lines of build steps") {
		kept = lines[:n]
	}
	out.Put(kept...)
	return n
}

func isRoutine(text string) bool {
	said := withoutMargin(text)
	isChore := said == "" || isTarget(text) || scan.HasAnyPrefix(said, chores...) || compilerRun.Matches(said)
	return isChore && len(text)-len(said) >= targetMargin || projectStep.Matches(said)
}

// targetMargin is where a verbose build's own lines begin. Tests print further left.
const targetMargin = 7

func isTarget(text string) bool {
	said := withoutMargin(text)
	return len(text)-len(said) == targetMargin && targetName.Matches(said)
}

// lastTarget returns the line that names the target which is running after steps, or "".
func lastTarget(steps []string) string {
	for _, text := range slices.Backward(steps) {
		switch {
		case isTarget(text):
			return text
		case projectStep.Matches(withoutMargin(text)):
			return ""
		}
	}
	return ""
}
