package rewrite

import (
	"slices"
	"strings"
)

// rubyLaunched returns the command that ruby with args stands for: rails or rake
// for their scripts, and minitest for a file that is named as a test is.
func rubyLaunched(args []string) []string {
	for len(args) > 0 && isFlag(args[0]) {
		switch flag := args[0]; {
		case in("-I -r", flag) && len(args) > 1:
			args = args[2:]
		case in("-w -v", flag), in("-I -r -W", flag[:2]):
			args = args[1:]
		default: // with -e, -n or -c, the file is not run
			return nil
		}
	}
	if len(args) == 0 {
		return nil
	}
	file := base(args[0])
	if in("rails rake", file) {
		return args
	}
	name, isRuby := strings.CutSuffix(file, ".rb")
	if isRuby && (strings.HasPrefix(name, "test_") || strings.HasSuffix(name, "_test")) {
		return slices.Concat([]string{"minitest"}, args)
	}
	return nil
}
