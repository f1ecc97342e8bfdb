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
	if name := base(last[0]); !in("head tail", name) && !isGrep(name) {
		return c, "", "it ends a pipeline and is not head, tail or grep"
	}
	if slices.ContainsFunc(stmts[1:], func(s *syntax.Stmt) bool { return !p.keepsLines(s) }) {
		return c, "", "the pipeline reshapes its lines"
	}
	producers, result := p.stmt(stmts[0]), p.pipeline(stmts)
	first := unwrap(argvOf(stmts[0]))
	isServed := func(c Command) bool { return c.Tool != "" || w.included(c, first) }
	if len(producers) != 1 || len(result) != 1 || !isServed(producers[0]) {
		return c, "", "no compressor serves the pipeline's producer"
	}
	c = result[0]
	words := append(strings.Fields(c.Name), c.Args...)
	as := joinWords(words)
	if isSimple(stmts[0]) {
		words = first
	}
	switch back := Printers(as); {
	case c.Secret:
		return c, "", "the pipeline handles a secret"
	case len(as) > maxAsBytes || strings.Contains(as, "\n") || len(back) != 1 || back[0].Tool != c.Tool:
		return c, "", "the pipeline's producer cannot be named in a line"
	case w.Skip != nil && (w.Skip(producers[0], words) || w.Skip(Lookup(last), last)):
		return c, "", exempt
	}
	return c, "--as " + quote(as) + " ", ""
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
