package rewrite

import (
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

const (
	// shellsOwn are the builtins of bash and zsh. They would lose their effect in another process.
	shellsOwn = ". : [ alias autoload bg bind break builtin caller cd command compgen complete continue declare " +
		"dirs disown echo emulate enable eval exec exit export false fc fg getopts hash history jobs kill let " +
		"local logout mapfile noglob popd printf pushd pwd read readarray readonly rehash return set setopt shift " +
		"shopt source suspend test times trap true type typeset ulimit umask unalias unfunction unset unsetopt " +
		"wait whence"
	// keywords start a compound command.
	keywords = "! ( (( [[ { case coproc for function if select time until while"
)

// withoutNeedlessRTK takes rtk off the builtins and keywords of line, as in `rtk cd api`.
//
// A line with `rtk for …` cannot be parsed, so the places are found in the text.
// The parser then says at which of them a command starts.
func withoutNeedlessRTK(line, binary string) string {
	edits := needlessPrefixes(line, binary)
	if len(edits) == 0 {
		return line
	}
	blanked := []byte(line) // it keeps the offsets
	for _, e := range edits {
		copy(blanked[e.from:], strings.Repeat(" ", e.to-e.from))
	}
	file, err := parse(string(blanked))
	if err != nil {
		return line
	}
	if _, defined := functionsOf(file)["rtk"]; defined {
		return line
	}
	starts := commandStarts(file)
	return apply(line, slices.DeleteFunc(edits, func(e edit) bool { return !starts[e.to] }))
}

// needlessPrefixes finds rtk before a builtin or keyword, also in quotes and among arguments.
func needlessPrefixes(line, binary string) (edits []edit) {
	if !strings.Contains(line, "rtk") || len(line) > maxLineBytes {
		return nil
	}
	name := `(?:rtk|` + regexp.QuoteMeta(strings.ToValidUTF8(quote(binary), "")) + `)`
	prefix := regexp.MustCompile(name + `(?:[ \t]+(?:-u|--ultra-compact))?[ \t]+`)
	for _, span := range prefix.FindAllStringIndex(line, -1) {
		from, to := span[0], span[1]
		startsWord := from == 0 || strings.IndexByte(" \t\n;&|()`", line[from-1]) >= 0
		if startsWord && needsShell(line[to:]) {
			edits = append(edits, edit{from: from, to: to})
		}
	}
	return edits
}

// needsShell reports whether text starts with a builtin or keyword that is no subcommand of rtk.
func needsShell(text string) bool {
	word, rest := text, ""
	if end := strings.IndexAny(text, " \t\n;&|<>()`"); end >= 0 {
		word, rest = text[:end], strings.TrimLeft(text[end:], " \t")
	}
	switch word {
	case "":
		return strings.HasPrefix(rest, "(") && !strings.HasPrefix(rest, "()")
	case "time":
		return !strings.HasPrefix(rest, "-") // flags are for the program of that name
	}
	return in(keywords, word) || in(shellsOwn, word) && !isSubcommand(word)
}

// commandStarts returns the offsets at which a command or its name starts.
func commandStarts(file *syntax.File) map[int]bool {
	starts := map[int]bool{}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Stmt:
			starts[int(node.Pos().Offset())] = true
		case *syntax.CallExpr:
			if len(node.Args) > 0 {
				starts[int(node.Args[0].Pos().Offset())] = true
			}
		}
	}
	return starts
}

// asksForPlain reports whether argv runs its program behind `command`, which
// agents type to get round aliases and wrappers.
func asksForPlain(argv []string) bool {
	return slices.Contains(argv[:len(argv)-len(unwrap(argv))], "command")
}
