package rewrite

import (
	"path"
	"strings"
	"unicode"
)

// A WindowsShell is a shell whose lines are never wrapped, and are understood
// only as far as they are one program with plain arguments.
type WindowsShell int

// The shells.
const (
	PowerShell WindowsShell = iota
	Cmd
)

const (
	// windowsPrograms come with Windows, and share only their name with a program in the table.
	windowsPrograms = "find tree netstat"
	// powerShellAliases stand for cmdlets, unless they are typed with an ending or a folder.
	powerShellAliases = "ls curl wget diff ps"
)

// AsPOSIX returns a POSIX line that explains the output of line, for [Printers].
// It is not for running. It returns false unless line is one program of the
// table, or one file read, with plain arguments. The output must then be left alone.
func (s WindowsShell) AsPOSIX(line string) (posix string, ok bool) {
	argv, ok := s.Words(line)
	if !ok {
		return "", false
	}
	typed := strings.ToLower(argv[0])
	argv[0] = programName(typed)
	isAlias := s == PowerShell && in(powerShellAliases, typed)
	wraps := len(unwrap(argv)) < len(argv) // time and timeout mean something else here
	c := Lookup(argv)
	known := c.Tool != "" && c.Tool != scriptTool || c.Read
	if isAlias || in(windowsPrograms, argv[0]) || wraps || !known {
		return "", false
	}
	for i, word := range argv {
		argv[i] = quote(word)
	}
	return strings.Join(argv, " "), true
}

// Words returns the program and arguments of line, without quotes. It returns
// false if the shell would do more than start one command with those words.
// A final 2>&1 and PowerShell's leading & are allowed.
func (s WindowsShell) Words(line string) (argv []string, ok bool) {
	rest := strings.TrimSuffix(strings.Trim(line, " \t\r\n"), " 2>&1")
	if len(line) > maxLineBytes || strings.ContainsAny(rest, "\x00\r\n") {
		return nil, false
	}
	if s == PowerShell {
		if strings.IndexAny(rest, `"'`) == 0 { // without &, this is a string to print
			return nil, false
		}
		rest = strings.TrimPrefix(rest, "&")
	}
	for rest = strings.TrimLeft(rest, " \t"); rest != ""; rest = strings.TrimLeft(rest, " \t") {
		var word string
		word, rest, ok = s.cutWord(rest)
		if !ok {
			return nil, false
		}
		argv = append(argv, word)
	}
	return argv, len(argv) > 0
}

// cutWord takes the first word from text.
func (s WindowsShell) cutWord(text string) (word, rest string, ok bool) {
	if s == PowerShell && (text[0] == '@' || strings.HasPrefix(text, "--%")) {
		return "", "", false // a variable's items as arguments; the end of parsing
	}
	var b strings.Builder
	for text != "" && text[0] != ' ' && text[0] != '\t' {
		part, after, plain := s.cutPart(text)
		if !plain {
			return "", "", false
		}
		b.WriteString(part)
		text = after
	}
	return b.String(), text, true
}

// cutPart takes from text a run of plain characters, or else a quoted string.
func (s WindowsShell) cutPart(text string) (part, rest string, ok bool) {
	rest = strings.TrimLeftFunc(text, s.isPlain)
	if rest == text {
		return s.cutQuoted(text)
	}
	return text[:len(text)-len(rest)], rest, true
}

func (s WindowsShell) isPlain(r rune) bool {
	inPowerShell := s == PowerShell && (r == '%' || r == '^' || r == '!')
	return unicode.IsLetter(r) || inPowerShell || strings.ContainsRune(digits+`-_./\:,=+*?~@[]`, r)
}

// cutQuoted takes from text a quoted string in which nothing is expanded or escaped.
func (s WindowsShell) cutQuoted(text string) (inner, rest string, ok bool) {
	mark := text[:1]
	var special string
	switch {
	case s == Cmd && mark == `"`:
		special = "%!"
	case s == PowerShell && mark == `"`:
		special = "$`“”„" // PowerShell takes typographic quotes for plain ones
	case s == PowerShell && mark == "'":
		special = "‘’‚‛"
	default:
		return "", "", false
	}
	inner, rest, closed := strings.Cut(text[1:], mark)
	mayBeEscaped := strings.HasPrefix(rest, mark) || s == Cmd && strings.HasSuffix(inner, `\`)
	return inner, rest, closed && !mayBeEscaped && !strings.ContainsAny(inner, special)
}

// programName returns the name under which the table knows a program: without
// its folder and, if it is named as on Windows, in lower case and without its ending.
func programName(program string) string {
	if !strings.ContainsFunc(program, func(r rune) bool { return r == '.' || r == '/' || r == '\\' }) {
		return program // the usual case, which is asked about for every rule
	}
	name := base(program)
	ending := path.Ext(name)
	bare := strings.ToLower(strings.TrimSuffix(name, ending))
	switch {
	case !in(".exe .cmd .bat", strings.ToLower(ending)):
		if strings.Contains(program, `\`) {
			return strings.ToLower(name)
		}
		return name
	case in(windowsPrograms, bare):
		return strings.ToLower(name)
	}
	return bare
}

// isWindowsReader reports the commands by which PowerShell and cmd print a file.
func isWindowsReader(program string) bool {
	return in("get-content gc type", strings.ToLower(base(program)))
}

// windowsScript returns the line that argv gives PowerShell or cmd to run, as in
// pwsh -c TEXT. The text is empty if it cannot be told, as when it is encoded.
func windowsScript(argv []string) (shell WindowsShell, text string, ok bool) {
	var runs string
	switch strings.ToLower(programName(argv[0])) {
	case "powershell", "pwsh":
		shell, runs = PowerShell, "-c -command"
	case "cmd":
		shell, runs = Cmd, "/c //c" // Git Bash takes a single slash for a path
	default:
		return shell, "", false
	}
	for i, arg := range argv {
		arg = strings.ToLower(arg)
		switch {
		case in(runs, arg):
			return shell, strings.Join(argv[i+1:], " "), true
		case in("-f -file", arg), strings.HasSuffix(arg, ".ps1") && !strings.Contains(arg, " ") && i == 1:
			return shell, "", false // a script file is a program like any other
		}
	}
	return shell, "", true
}

// windowsPrinter returns the words of the one known program that argv has PowerShell or cmd run, or nil.
func windowsPrinter(argv []string) []string {
	shell, text, _ := windowsScript(argv)
	line, ok := shell.AsPOSIX(text)
	if !ok {
		return nil
	}
	return onlyPrinter(line)
}

// withSlashes returns a path that is written as on Windows with slashes, and any other text as it is.
func withSlashes(arg string) string {
	hasDrive := len(arg) > 2 && isLetter(rune(arg[0])) && arg[1:3] == `:\`
	if hasDrive || strings.HasPrefix(arg, `.\`) || strings.HasPrefix(arg, `..\`) || strings.HasPrefix(arg, `~\`) {
		return strings.ReplaceAll(arg, `\`, "/")
	}
	return arg
}
