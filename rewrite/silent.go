package rewrite

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// isSilent reports whether argv prints nothing when it succeeds.
func isSilent(argv []string) bool {
	switch name, args := base(argv[0]), argv[1:]; name {
	case "cd":
		return len(args) == 0 || args[0] != "-"
	case "set", "trap", "alias", "umask", "shopt", "ulimit":
		return len(args) > 0
	case "mkdir", "rmdir", "rm", "cp", "mv", "ln", "chmod", "chown", "touch":
		return !hasFlag(args, "-v --verbose --help --version")
	case "source", ".":
		return len(args) > 0 && in("activate env .env .envrc .bashrc .zshrc .profile nvm.sh", base(args[0]))
	case "test":
		return !runsProjectScript(argv)
	default:
		return in(": true false [ sleep wait exit return break continue shift unset read exec", name) ||
			editsInPlace(argv)
	}
}

// shortLines returns the bound of a command that prints a line or so, or 0.
func shortLines(c Command) int {
	flags, operands := split(c.Args, "")
	switch {
	case hasFlag(flags, "--help --version"):
	case in("pwd whoami hostname uname nproc mktemp", c.Name),
		c.Name == "date" && !strings.Contains(strings.Join(operands, ""), "%n"):
		return 1
	case c.Name == "wc" && len(operands) > 1:
		return len(operands) + 1
	case c.Name == "wc", in("which command basename dirname realpath readlink", c.Name) && !hasFlag(flags, "-a"):
		return max(len(operands), 1)
	}
	return 0
}

// echoLines returns the most lines that echo or printf prints, or 0 if its
// words do not tell.
func echoLines(words []*syntax.Word) int {
	var argv []string
	for _, word := range words {
		text, dynamic := literal(word)
		expands := dynamic && strings.Contains(strings.ReplaceAll(text, "$?", ""), "$")
		if expands || words[0].Lit() == "printf" && multiplies(word) {
			return 0
		}
		argv = append(argv, text)
	}
	breaks := func(s string) int { return strings.Count(s, "\n") + strings.Count(s, `\n`) }
	if argv[0] == "echo" || len(argv) < 2 {
		return breaks(strings.Join(argv, "")) + 1
	}
	operands := argv[1:]
	if operands[0] == "--" && len(operands) > 1 {
		operands = operands[1:]
	}
	format, values := operands[0], operands[1:]
	// The format is used again while values remain.
	verbs := max(strings.Count(strings.ReplaceAll(format, "%%", ""), "%"), 1)
	lines := breaks(format)*max((len(values)+verbs-1)/verbs, 1) + breaks(strings.Join(values, ""))
	if !strings.HasSuffix(format, `\n`) {
		lines++
	}
	return lines
}
