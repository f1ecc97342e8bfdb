package shellenv

import (
	"slices"
	"strings"
)

// commandsIn splits one line of a script into commands, and those into words without their quotes.
func commandsIn(line string) (commands [][]string) {
	var words []string
	var word []byte
	var quote byte
	endWord := func() {
		if len(word) > 0 && (len(words) > 0 || !leadsCommand(string(word))) {
			words = append(words, string(word))
		}
		word = word[:0]
	}
	endCommand := func() {
		endWord()
		if len(words) > 0 {
			commands, words = append(commands, words), nil
		}
	}
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && quote != '\'' && i+1 < len(line):
			i++
			word = append(word, line[i])
		case c == quote:
			quote = 0
		case quote != 0:
			word = append(word, c)
		case c == '"', c == '\'':
			quote = c
		case c == '#' && len(word) == 0:
			i = len(line)
		case c == ' ', c == '\t':
			endWord()
		case c == ';', c == '&', c == '|', c == '\n':
			endCommand()
		default:
			word = append(word, c)
		}
	}
	endCommand()
	return commands
}

// leadsCommand reports a word behind which a command starts. One that ends in ")" is a pattern of a case.
func leadsCommand(word string) bool {
	isPattern := strings.HasSuffix(word, ")") && !strings.Contains(word, "(")
	return isPattern || slices.Contains([]string{"if", "then", "else", "do", "{", "builtin"}, word)
}

// functionStart reads `NAME() {` and `NAME () {`. rest is the first command of the body.
func functionStart(words []string) (name string, rest []string, ok bool) {
	name, _, ok = strings.Cut(words[0], "()")
	rest = words[1:]
	if !ok && len(rest) > 0 && strings.HasPrefix(rest[0], "()") {
		ok, rest = true, rest[1:]
	}
	if len(rest) > 0 && rest[0] == "{" {
		rest = rest[1:]
	}
	return name, rest, ok && !strings.Contains(name, "=")
}

// redirectsShell reports a line such as `exec >log`. An indented one is taken to
// be for a special case, as in the prompts that hide what start-up prints.
func redirectsShell(line string) bool {
	rest, ok := strings.CutPrefix(line, "exec ")
	return ok && strings.HasPrefix(strings.TrimLeft(rest, " 12&"), ">")
}
