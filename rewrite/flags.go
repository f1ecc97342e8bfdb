package rewrite

import (
	"slices"
	"strings"
)

// Lists of names and flags are strings separated by spaces, so that they cost
// nothing at start-up.

// in reports whether word is in the list.
func in(list, word string) bool { return among(list, " ", word) }

func among(list, sep, word string) bool {
	if word == "" || !strings.Contains(list, word) {
		return false
	}
	for item := range strings.SplitSeq(list, sep) {
		if item == word {
			return true
		}
	}
	return false
}

func anyStartsWith(args []string, prefix string) bool {
	return slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, prefix) })
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// hasFlag reports whether one of flags is among the args before "--": alone,
// with "=value" or, for a single letter, in a cluster such as -rn.
func hasFlag(args []string, flags string) bool {
	if flags == "" || flags == always {
		return flags == always
	}
	for _, arg := range args {
		if arg == "--" {
			break
		}
		if !isFlag(arg) {
			continue
		}
		name, value, _ := strings.Cut(arg, "=")
		if in(flags, arg) || in(flags, name) && value != "false" {
			return true
		}
		letters := strings.TrimRight(arg[1:], digits)
		if strings.TrimFunc(letters, isLetter) != "" {
			continue
		}
		for flag := range strings.SplitSeq(flags, " ") {
			if len(flag) == 2 && strings.Contains(letters, flag[1:]) {
				return true
			}
		}
	}
	return false
}

const digits = "0123456789"

func isLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// takesNext reports whether the flag arg, or the last letter of a cluster, is
// one of valued and so consumes the next argument.
func takesNext(arg, valued string) bool {
	if in(valued, arg) {
		return true
	}
	for i := 1; i < len(arg) && isLetter(rune(arg[i])); i++ {
		if in(valued, "-"+arg[i:i+1]) {
			return i == len(arg)-1
		}
	}
	return false
}

// skipFlags returns args from the first operand on. Flags in valued take the
// next argument.
func skipFlags(args []string, valued string) []string {
	for len(args) > 0 && isFlag(args[0]) {
		if args[0] == "--" {
			return args[1:]
		}
		if len(args) > 1 && takesNext(args[0], valued) {
			args = args[1:]
		}
		args = args[1:]
	}
	return args
}

// split separates operands from flags, wherever they stand. The value of a
// flag in valued is neither.
func split(args []string, valued string) (flags, operands []string) {
	for i := 0; i < len(args); i++ {
		switch arg := args[i]; {
		case arg == "--":
			return flags, append(operands, args[i+1:]...)
		case !isFlag(arg):
			operands = append(operands, arg)
		default:
			flags = append(flags, arg)
			if takesNext(arg, valued) {
				i++
			}
		}
	}
	return flags, operands
}

// flagValues returns the values given to a flag, as in -n 5, -n5, --lines 5
// and --lines=5.
func flagValues(args []string, short, long string) []string {
	var values []string
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		arg := args[i]
		if isFlag(arg) && takesNext(arg, short+" "+long) && i+1 < len(args) {
			i++
			values = append(values, args[i])
		} else if v, ok := strings.CutPrefix(arg, long+"="); ok {
			values = append(values, v)
		} else if v, ok := strings.CutPrefix(arg, short); ok {
			values = append(values, v)
		}
	}
	return values
}

// base returns the last element of a path.
func base(path string) string { return path[strings.LastIndexAny(path, `/\`)+1:] }

// isAssignment reports whether arg has the form NAME=value.
func isAssignment(arg string) bool {
	name, _, ok := strings.Cut(arg, "=")
	return ok && name != "" && !isFlag(name) && !strings.ContainsAny(name, "/ ")
}
