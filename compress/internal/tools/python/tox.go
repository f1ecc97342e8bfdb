package python

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// maxFrozen is the longest list of an environment's packages that costs less than the notice of its cut.
const maxFrozen = 8

// Each pattern has the form of tox 4, and then that of tox 3.
var (
	toxCommand = scan.Lazy(`^\S+(: commands(_pre|_post)?\[\d+\]( \S+)?> | run-test(-pre|-post)?: )`)
	toxSetup   = scan.Lazy(`^\S+: (remove tox env folder |(install_(deps|requires\w*|package\w*)|_optional_hooks|` +
		`get_requires_for_build_\w+|prepare_metadata_for_build_\w+|build_(sdist|wheel|editable))> )|` +
		`^\S+ (create|recreate|installdeps): |^\[\d+\] \S+\$ .* >\S+\.log$|^write config to \S+\.tox-config1 as `)
)

// foldTox folds the setting up of environments. The content picks the compressors of the commands that run in them.
func foldTox(lines []string, out *engine.Sink) {
	isReady := func(text string) bool { return isToxCommand(text) || toxFrozen(text) != nil }
	engine.FoldRecords(lines, out, tally.TakeInstallerSteps(toxSetup.Matches, isReady), takeToxFrozen, takeToxCommand)
}

func isToxCommand(text string) bool {
	env, said, _ := strings.Cut(text, " ")
	return env != "" && scan.HasAnyPrefix(said, "commands", "run-test") && toxCommand.Matches(text)
}

// toxFrozen returns the packages of "py installed: a==1,b==2".
func toxFrozen(text string) []string {
	env, list, _ := strings.Cut(text, " installed: ")
	if strings.Contains(env, " ") || !strings.Contains(list, "==") {
		return nil
	}
	return strings.Split(list, ",")
}

func takeToxFrozen(lines []string, out *engine.Sink) int {
	if n := len(toxFrozen(lines[0])); n > maxFrozen && out.Cut(n, "names of installed packages") {
		return 1
	}
	return 0
}

// takeToxCommand keeps the line that says in which environment the next ones were printed.
func takeToxCommand(lines []string, out *engine.Sink) int {
	if !isToxCommand(lines[0]) {
		return 0
	}
	out.Alert(lines[0])
	return 1
}
