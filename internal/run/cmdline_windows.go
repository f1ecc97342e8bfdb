package run

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
)

// A Windows program gets one line of text, and splits it into arguments by rules of its own.

// maxBatchLine is the most characters that cmd.exe reads.
const maxBatchLine = 8191

// typedArguments returns the end of rtk's own command line that stands for args, with the space before it.
// Passed on as it is, it means to any program what it would have meant without rtk.
// own is that line, split. It fails where args are not the last of own.
func typedArguments(line string, own, args []string) (typed string, ok bool) {
	before := len(own) - len(args)
	if before < 1 || !slices.Equal(own[before:], args) {
		return "", false
	}
	typed = line
	for _, want := range own[:before] {
		var word string
		word, typed = cutWord(strings.TrimLeft(typed, " \t"))
		if strings.ReplaceAll(word, `"`, "") != want { // it has an escaped quote, so its end is in doubt
			return "", false
		}
	}
	return typed, true
}

// cutWord cuts at the first blank that is outside quotes.
func cutWord(line string) (word, rest string) {
	quoted := false
	for i, c := range line {
		if c == '"' {
			quoted = !quoted
		}
		if !quoted && (c == ' ' || c == '\t') {
			return line[:i], line[i:]
		}
	}
	return line, ""
}

// isBatch ignores the dots and spaces at the end of a name, as Windows does.
func isBatch(path string) bool {
	ending := strings.ToLower(filepath.Ext(strings.TrimRight(path, ". ")))
	return ending == ".cmd" || ending == ".bat"
}

// batchLine returns the command line with which cmd.exe runs a script and takes each argument for text.
func batchLine(script string, args []string) (string, error) {
	words := []string{`"` + hidePercents(script) + `"`}
	for i, arg := range args {
		if strings.ContainsAny(arg, "\r\n") {
			return "", fmt.Errorf("argument %d has a line break, which cannot be passed to a .cmd or .bat file", i+1)
		}
		words = append(words, batchWord(arg))
	}
	// No AutoRun commands, no !NAME!, and the extensions that hidePercents needs. /s drops just the outer quotes.
	line := `cmd.exe /d /v:off /e:on /s /c "` + strings.Join(words, " ") + `"`
	if len(utf16.Encode([]rune(line))) > maxBatchLine {
		return "", errors.New("the arguments are too long for a .cmd or .bat file, whose line has 8191 characters")
	}
	return line, nil
}

// batchWord quotes all but plain words, which a script may compare with %1. A quote in
// the text is doubled, since cmd.exe would take \" for the end of the quotes.
func batchWord(arg string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" + `-_./\:+@#*?$`
	if arg != "" && strings.Trim(arg, plain) == "" {
		return arg
	}
	// The program behind the script halves the backslashes before a quote.
	arg = regexp.MustCompile(`(\\+)("|$)`).ReplaceAllString(arg, "$1$1$2")
	return `"` + hidePercents(strings.ReplaceAll(arg, `"`, `""`)) + `"`
}

// hidePercents keeps cmd.exe from expanding %NAME%, which it does inside quotes too. It has no escape
// for that, so each percent sign is followed by an empty part of the variable cd, which ends any name.
func hidePercents(text string) string { return strings.ReplaceAll(text, "%", "%%cd:~,%") }

// msysLine quotes every argument for a program of Git Bash. Started by a Windows program,
// such a one expands wildcards, braces and single quotes, which bash has already done.
func msysLine(argv []string) string {
	words := make([]string, len(argv))
	for i, arg := range argv {
		if onDrive := len(filepath.VolumeName(arg)) == len("C:"); onDrive {
			// In these a backslash escapes nothing, but it would hide the closing quote.
			inner := strings.TrimRight(arg, `\`)
			words[i] = `"` + strings.ReplaceAll(inner, `"`, `"'"'"`) + `"` + arg[len(inner):]
		} else {
			words[i] = `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(arg) + `"`
		}
	}
	return strings.Join(words, " ")
}
