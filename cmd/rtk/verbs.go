package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

// runVerb handles the verbs of rtk-ai/rtk, and reports whether argv was one.
// Where a real program has the verb's name, what it would understand is its own.
func runVerb(flags runFlags, argv []string) (handled bool, err error) {
	verb, args := argv[0], argv[1:]
	if len(args) == 1 && (args[0] == "--help" || args[0] == "-h") && isOwn(verb) {
		return false, nil
	}
	switch verb {
	case "read":
		return true, readFiles(args)
	case "err", "test", "summary", "run":
		if verb == "test" && isCondition(args) {
			return true, runCommand(flags, argv)
		}
		return true, runThrough(flags, verb, args)
	case "log", "json":
		if len(args) > 0 && onPath(verb) && !slices.ContainsFunc(args, exists) {
			return true, runCommand(flags, argv) // macOS has a log, and npm a json
		}
		return true, compressFile(flags, verb, args)
	case "diff":
		if slices.Equal(args, []string{"-"}) {
			return true, compressStdin(flags, "git diff")
		}
	case "env":
		return listVariables(args)
	case "session", "hook-audit":
		return true, doctorCmd{}.Run()
	}
	if instead := refusal(verb); instead != "" && !onPath(verb) {
		return true, usagef("%s is not supported: %s", verb, instead)
	}
	return false, nil
}

// refusal says what to run in place of a verb that rtk does not have.
func refusal(verb string) string {
	switch verb {
	case "smart":
		return "it would drop the file's content; run `rtk read FILE --head-lines 40`"
	case "deps":
		return "it would drop the manifest's content; run `rtk read` on package.json, go.mod or the like"
	case "format":
		return "it would guess the formatter; name it, as in `rtk prettier --check .` or `rtk ruff format`"
	case "telemetry":
		return "rtk sends nothing anywhere; run `rtk metrics` for what it records"
	case "cc-economics":
		return "run `rtk budget` for where the tokens go, or `rtk gain` for the savings"
	case "learn":
		return "run `rtk discover` for what your agents' history shows"
	case "llm-proxy":
		return "rtk uses no network; run `rtk init` to install its hook"
	}
	return ""
}

// isCondition reports whether args are an expression for the POSIX test.
func isCondition(args []string) bool {
	if len(args) == 0 {
		return true
	}
	first := args[0]
	if first == "" || first == "!" || first == "(" || first[0] == '-' && !strings.HasPrefix(first, "--") {
		return true
	}
	if len(args) < 3 {
		return false
	}
	switch args[1] {
	case "=", "==", "!=", "<", ">", "-nt", "-ot", "-ef":
		return true
	case "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-a", "-o":
		return !onPath(first) // but `rtk test pytest -o x=y` runs pytest
	}
	return false
}

// listVariables is `rtk env -f TEXT`. Any other use is the real env's.
func listVariables(args []string) (handled bool, err error) {
	var filter string
	var showAll bool
	rest, err := verbFlags{"-f": &filter, "--filter": &filter, "--show-all": &showAll}.parse("env", args)
	if err != nil || len(rest) > 0 || filter == "" && !showAll {
		return false, nil //nolint:nilerr // the real env explains its own flags
	}
	var list strings.Builder
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		name, _, _ := strings.Cut(variable, "=")
		if !strings.Contains(strings.ToUpper(name), strings.ToUpper(filter)) {
			continue
		}
		if !showAll && soundsSecret(name) {
			variable = name + "=[hidden; --show-all prints it]"
		}
		list.WriteString(variable + "\n")
	}
	_, err = fmt.Print(list.String())
	return true, err
}

func soundsSecret(name string) bool {
	return slices.ContainsFunc([]string{"KEY", "SECRET", "PASS", "TOKEN", "CREDENTIAL", "AUTH", "PRIVATE", "JWT"},
		func(word string) bool { return strings.Contains(strings.ToUpper(name), word) })
}

// verbFlags maps each spelling of a flag to a *bool, a *string or a *int. The
// verbs run on an agent's every other call, too often to build kong's model.
type verbFlags map[string]any

// parse sets the flags found anywhere in args, and returns the other words.
func (f verbFlags) parse(verb string, args []string) (operands []string, err error) {
	for ; len(args) > 0; args = args[1:] {
		if args[0] == "--" {
			return append(operands, args[1:]...), nil
		}
		if args[0] == "-" || !strings.HasPrefix(args[0], "-") {
			operands = append(operands, args[0])
			continue
		}
		name, value, hasValue := strings.Cut(args[0], "=")
		if f[name] == nil && len(name) > 2 && f[name[:2]] != nil { // -m5
			name, value, hasValue = name[:2], args[0][2:], true
		}
		on, isSwitch := f[name].(*bool)
		switch {
		case f[name] == nil || isSwitch && hasValue:
			return nil, usagef("unknown flag %s (see rtk %s --help)", args[0], verb)
		case isSwitch:
			*on = true
		case !hasValue && len(args) < 2:
			return nil, usagef("%s needs a value", name)
		case !hasValue:
			args, value = args[1:], args[1]
		}
		switch target := f[name].(type) {
		case *string:
			*target = value
		case *int:
			if *target, err = strconv.Atoi(value); err != nil || *target < 0 {
				return nil, usagef("%s needs a whole number, not %q", name, value)
			}
		}
	}
	return operands, nil
}

func onPath(name string) bool {
	path, _ := exec.LookPath(name) // with "." on PATH it returns both a path and an error
	return path != ""
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
