package rewrite

import (
	"slices"
	"strings"
)

// What rtk makes of the verbs and renamed forms of rtk-ai/rtk.
const (
	// rtkCompressing are the subcommands that compress what they print.
	rtkCompressing = "err test summary log json"
	// rtkRenamed stand for another command, or are refused.
	rtkRenamed = "lint format"
	// rtkFinds are the programs that rtk looks for elsewhere if they are not on PATH.
	rtkFinds = "tsc eslint biome prettier next jest vitest playwright prisma pytest mypy ruff pip gradlew rake"
)

// isShorthand reports whether `rtk ARGV` may be a form that only rtk-ai/rtk has,
// of a program that is installed.
func isShorthand(argv []string) bool {
	args := argv[1:]
	switch argv[0] {
	case "find":
		isRealFlag := func(arg string) bool { return isFlag(arg) && !in("-t --file-type -m --max", arg) }
		return len(args) > 0 && strings.ContainsAny(args[0], "*?$") && !slices.ContainsFunc(args, isRealFlag)
	case "grep":
		return slices.ContainsFunc(args, func(arg string) bool {
			name, _, _ := strings.Cut(arg, "=")
			return in("--max-len --context-only", name)
		})
	case "diff":
		return len(args) == 1 && args[0] == "-"
	case "next":
		return len(args) == 0 || isFlag(args[0])
	case "kubectl", "oc":
		return len(args) > 0 && in("pods services", args[0])
	case "env":
		return len(args) > 0 && (in("-f --filter --show-all", args[0]) || strings.HasPrefix(args[0], "--filter="))
	}
	return in(rtkRenamed, argv[0])
}

// mayRunAnother reports whether rtk needs "--" to run argv as it was typed. An
// installed hook cannot tell what is on the PATH of the agent's shell.
func (o Options) mayRunAnother(argv []string) bool {
	if isSubcommand(argv[0]) || isShorthand(argv) {
		return true
	}
	cannotTell := o.Binary != "rtk"
	return in(rtkFinds, argv[0]) && (cannotTell || o.Missing != nil && o.Missing(argv[0]))
}

func isSubcommand(word string) bool { return in(rtkRunners, word) || in(rtkCommands, word) }

// runBy returns the command that one of rtkRunners runs.
func runBy(verb string, args []string) []string {
	shell := ""
	for len(args) > 0 && isFlag(args[0]) {
		name, value, hasValue := strings.Cut(args[0], "=")
		switch {
		case name == "--":
			return args[1:]
		case !in("--shell -c --command", name) || verb == "test" && name == "-c":
			if verb == "test" {
				return append([]string{verb}, args...) // as in test -d DIR
			}
			return skipFlags(args, "")
		case !hasValue && len(args) > 1:
			args, value = args[1:], args[1]
		}
		if name != "--shell" {
			return []string{value}
		}
		shell, args = value, args[1:]
	}
	if shell != "" && !in("sh bash zsh dash", shell) {
		return append([]string{shell, "-c"}, args...)
	}
	return args
}

// standsFor returns the commands that a call of rtk in words may run, or do the
// work of, under another name. A rule that forbids one of them applies to it.
func standsFor(words []string) (commands [][]string) {
	words = unwrap(words)
	if len(words) == 0 || programName(words[0]) != "rtk" {
		return nil
	}
	inner := afterRTKFlags(words)
	if len(inner) == 0 || slices.Contains(words[:len(words)-len(inner)], "--") {
		return nil
	}
	var others string
	switch name := inner[0]; {
	case name == "read":
		others = "cat"
	case name == "lint" && len(inner) > 1 && in("eslint biome", inner[1]):
		return [][]string{inner[1:]}
	case name == "lint":
		others = "eslint|biome|npm run lint"
	case name == "gradlew":
		others = "./gradlew|gradle"
	case name == "next" && isShorthand(inner):
		others = "next build"
	case in("kubectl oc", name) && isShorthand(inner):
		others = name + " get"
	default:
		return nil
	}
	for other := range strings.SplitSeq(others, "|") {
		commands = append(commands, append(strings.Fields(other), inner[1:]...))
	}
	return commands
}
