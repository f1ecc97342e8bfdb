package rewrite

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// maxAsBytes keeps a rewritten line readable.
const maxAsBytes = 2000

// lastStage returns what a pipeline prints and the flags that tell rtk so, or
// why its last stage is not wrapped.
func (w *rewriter) lastStage(stmts []*syntax.Stmt, at place) (c Command, flags, reason string) {
	p := printer{functions: at.defined}
	last := unwrap(argvOf(stmts[len(stmts)-1]))
	if name := programName(last[0]); !in("head tail tee cat sort uniq xargs", name) && !isGrep(name) {
		return c, "", "it ends a pipeline and is not head, tail, grep, tee, cat, sort, uniq or xargs"
	}
	if usesDevice(last) {
		return c, "", "it ends a pipeline and uses a terminal or another device"
	}
	from := producerOf(stmts)
	producer, filters := stmts[from], stmts[from+1:]
	if slices.ContainsFunc(filters, func(s *syntax.Stmt) bool { return !p.keepsLines(s) }) {
		return c, "", "the pipeline reshapes its lines"
	}
	producers, result := p.stmt(producer), p.pipeline(stmts)
	words := programWords(producer, producers)
	isServed := func(c Command) bool { return c.Tool != "" || w.included(c, words) }
	if len(producers) != 1 || len(result) != 1 || !isServed(producers[0]) {
		return c, "", "no compressor serves the pipeline's producer"
	}
	c = result[0]
	if c.Read {
		return c, "", "it prints a file"
	}
	as := asLine(c, words, last)
	switch back := Printers(as); {
	case c.Secret:
		return c, "", "the pipeline handles a secret"
	case len(as) > maxAsBytes || strings.Contains(as, "\n") || len(back) != 1 || back[0].Tool != c.Tool:
		return c, "", "the pipeline's producer cannot be named in a line"
	case c.Follow && !back[0].Follow:
		return c, "", "the pipeline has no end"
	case w.Skip != nil && (w.Skip(producers[0], words) || w.Skip(Lookup(last), last)):
		return c, "", exempt
	}
	return c, "--as " + quote(as) + " ", ""
}

// usesDevice reports a last stage that asks a person, or writes lines to a device, where they may be seen twice.
func usesDevice(argv []string) bool {
	if isXargs(argv) {
		flags, _ := split(ownArgs(argv, behind(carriers, argv)), "-I")
		return hasFlag(flags, "-p --interactive -o --open-tty")
	}
	isDevice := func(file string) bool { return strings.HasPrefix(file, "/dev/") && file != "/dev/null" }
	return programName(argv[0]) == "tee" && slices.ContainsFunc(argv, isDevice)
}

// producerOf returns the stage at which a pipeline's output begins: its last xargs, or else its first.
func producerOf(stmts []*syntax.Stmt) int {
	for i, stmt := range slices.Backward(stmts) {
		if isXargs(unwrap(argvOf(stmt))) {
			return i
		}
	}
	return 0
}

// programWords returns the words of the program that a stage runs, and whose output printers explain.
func programWords(stage *syntax.Stmt, printers []Command) []string {
	argv := unwrap(argvOf(stage))
	switch {
	case isXargs(argv):
		return unwrap(behind(carriers, argv))
	case !isSimple(stage):
		return merged(printers).words()
	}
	return argv
}

// asLine returns the value of --as for output c of the program with those words. It
// ends in a stand-in for the middle stages, if they did what the last does not show.
func asLine(c Command, words, last []string) string {
	if c.Tool != scriptTool || Lookup(words).Tool != scriptTool { // only its path tells a script
		words = c.words()
	}
	line := joinWords(words)
	switch {
	case c.Reordered && !reorders(last):
		return line + " | sort"
	case c.Fragment && in("cat tee", programName(last[0])):
		return line + " | grep ."
	}
	return line
}

// joinWords returns a line that parses to words. It uses double quotes, which
// stay readable inside single ones.
func joinWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if bare := strings.ReplaceAll(word, "=", "_"); quote(bare) != bare {
			for _, special := range []string{`\`, `"`, "$", "`"} {
				word = strings.ReplaceAll(word, special, `\`+special)
			}
			word = `"` + word + `"`
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}
