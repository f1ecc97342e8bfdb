// Package verbs translates the subcommands and shorthands of rtk-ai/rtk, which
// models and older hooks type. Its parsers' errors are mistakes in the arguments.
package verbs

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Refusals say what to run in place of a verb that rtk does not have.
var Refusals = map[string]string{
	"smart":        "for the start of a file, run `rtk read FILE --head-lines 40`",
	"deps":         "run `rtk read` on package.json, go.mod or the like",
	"format":       "name the formatter, as in `rtk prettier --check .` or `rtk ruff format`",
	"telemetry":    "rtk sends nothing anywhere; run `rtk metrics` for what it records",
	"cc-economics": "run `rtk budget` for where the tokens go, or `rtk gain` for the savings",
	"learn":        "run `rtk discover` for what your agents' history shows",
	"llm-proxy":    "rtk uses no network; run `rtk init` to install its hook",
}

// IsCondition reports whether args are an expression for the POSIX test.
func IsCondition(args []string) bool {
	if len(args) == 0 {
		return true
	}
	switch first := args[0]; {
	case oneOf(first, "", "!", "("), hasOneDash(first):
		return true
	case len(args) < 3:
		return false
	case oneOf(args[1], "-eq", "-ne", "-lt", "-le", "-gt", "-ge", "-a", "-o"):
		return !OnPath(first) // but `rtk test pytest -o x=y` runs pytest
	}
	return oneOf(args[1], "=", "==", "!=", "<", ">", "-nt", "-ot", "-ef")
}

func hasOneDash(arg string) bool { return strings.HasPrefix(arg, "-") && !strings.HasPrefix(arg, "--") }

// Variables returns what `rtk env -f TEXT` prints. Any other use is the real env's.
func Variables(args []string) (list string, ok bool) {
	var filter string
	var showAll bool
	rest, err := flagSet{"-f": &filter, "--filter": &filter, "--show-all": &showAll}.parse("env", args)
	asked := filter != "" || showAll
	if err != nil || len(rest) > 0 || !asked {
		return "", false // the real env explains its own flags
	}
	for _, variable := range slices.Sorted(slices.Values(os.Environ())) {
		name, _, _ := strings.Cut(variable, "=")
		if !strings.Contains(strings.ToUpper(name), strings.ToUpper(filter)) {
			continue
		}
		if !showAll && soundsSecret(name) {
			variable = name + "=[hidden; --show-all prints it]"
		}
		list += variable + "\n"
	}
	return list, true
}

func soundsSecret(name string) bool {
	return slices.ContainsFunc([]string{"KEY", "SECRET", "PASS", "TOKEN", "CREDENTIAL", "AUTH", "PRIVATE", "JWT"},
		func(word string) bool { return strings.Contains(strings.ToUpper(name), word) })
}

// flagSet maps each spelling of a flag to a *bool, a *string or a *int. The
// verbs run on an agent's every other call, too often to build kong's model.
type flagSet map[string]any

// parse sets the flags found anywhere in args, and returns the other words.
func (f flagSet) parse(verb string, args []string) (operands []string, err error) {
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
			return nil, unknownFlag(args[0], verb)
		case isSwitch:
			*on = true
		case !hasValue && len(args) < 2:
			return nil, fmt.Errorf("%s needs a value", name)
		case !hasValue:
			args, value = args[1:], args[1]
		}
		switch target := f[name].(type) {
		case *string:
			*target = value
		case *int:
			*target, err = strconv.Atoi(value)
			if err != nil || *target < 0 {
				return nil, fmt.Errorf("%s needs a whole number, not %q", name, value)
			}
		}
	}
	return operands, nil
}

func unknownFlag(flag, verb string) error {
	return fmt.Errorf("unknown flag %s (see `rtk %s --help`)", flag, verb)
}

// OnPath reports whether a shell would find the program.
func OnPath(name string) bool {
	path, _ := exec.LookPath(name) // with "." on PATH it returns both a path and an error
	return path != ""
}

// Exists reports whether there is anything at path, even a broken link.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// ParseCommand reads the arguments of a verb that runs a command. Several words are never split again.
func ParseCommand(verb string, args []string) ([]string, error) {
	var shell, script string
	flags := flagSet{"--shell": &shell}
	if verb == "run" {
		flags["-c"], flags["--command"] = &script, &script
	}
	for len(args) > 0 && strings.HasPrefix(args[0], "-") {
		if args[0] == "--" {
			args = args[1:]
			break
		}
		name, _, hasValue := strings.Cut(args[0], "=")
		if flags[name] == nil {
			return nil, unknownFlag(name, verb)
		}
		n := min(2, len(args))
		if hasValue {
			n = 1
		}
		if _, err := flags.parse(verb, args[:n]); err != nil {
			return nil, err
		}
		args = args[n:]
	}
	loneScript := len(args) == 1 && (shell != "" || IsLine(args[0]))
	if script == "" && loneScript {
		script, args = args[0], nil
	}
	switch {
	case len(args) > 0 && (script != "" || shell != ""):
		return nil, errors.New("a script is one argument: put it in quotes")
	case script != "":
		return []string{cmp.Or(shell, "sh"), "-c", script}, nil
	case len(args) == 0:
		return nil, fmt.Errorf("%s needs a command (see `rtk %[1]s --help`)", verb)
	}
	return args, nil
}

func oneOf(word string, words ...string) bool { return slices.Contains(words, word) }

// IsLine tells a quoted command line from a program with a space in its path.
func IsLine(arg string) bool { return strings.Contains(arg, " ") && !OnPath(arg) && !Exists(arg) }

// QuotedLine returns a shell line that runs argv.
func QuotedLine(argv []string) string {
	words := make([]string, len(argv))
	for i, word := range argv {
		words[i], _ = syntax.Quote(word, syntax.LangBash) // it fails only on NUL, which no argument holds
	}
	return strings.Join(words, " ")
}

// ParseFile reads the arguments of `rtk log` and `rtk json`. The file is "-" for stdin.
func ParseFile(verb string, args []string) (tool, file string, err error) {
	tool, known := "logs", flagSet{}
	if verb == "json" { // these would drop values, so they have no effect
		tool, known = "json", flagSet{"-d": new(int), "--depth": new(int), "--keys-only": new(bool)}
	}
	files, err := known.parse(verb, args)
	if len(files) > 1 {
		err = fmt.Errorf("%s takes one file, not %d", verb, len(files))
	}
	return tool, append(files, "-")[0], err
}
