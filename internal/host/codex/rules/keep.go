package rules

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/rewrite"
)

// Keep returns proposed, unless a rule decides on that or on the typed line. Then
// it returns a line that keeps Codex's verdict: at most its own calls of rtk change.
func (rs Rules) Keep(typed, proposed, binary string) (line string, ruled bool) {
	if rule, ok := rs.Match(typed); ok && rule.about("rtk", "bash", "zsh", "sh") {
		return typed, true // any change could lose the match
	} else if ok {
		typed = WithoutRTK(typed, binary)
	} else if _, ok := rs.Match(proposed); !ok {
		return proposed, false
	}
	all := func(rewrite.Command, []string) bool { return true }
	return rewrite.Wrap(typed, rewrite.Options{Binary: binary, Skip: all}).Line, true
}

func (r Rule) about(programs ...string) bool {
	return slices.ContainsFunc(r.pattern[0], func(c string) bool { return slices.Contains(programs, path.Base(c)) })
}

// WithoutRTK takes rtk off the commands that the model itself put behind it,
// where an agent's rules would not see them.
func WithoutRTK(line, binary string) string {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return line
	}
	var kept strings.Builder
	var done uint
	for node := range syntax.Preorder(file) {
		call, ok := node.(*syntax.CallExpr)
		if !ok {
			continue
		}
		words := make([]string, len(call.Args))
		for i, arg := range call.Args {
			words[i] = strings.Trim(line[arg.Pos().Offset():arg.End().Offset()], `'"`)
		}
		if from, to := prefix(words, binary); from < to && call.Args[from].Pos().Offset() >= done {
			kept.WriteString(line[done:call.Args[from].Pos().Offset()])
			done = call.Args[to].Pos().Offset()
		}
	}
	return kept.String() + line[done:]
}

// prefix returns the range of words that is rtk and its own arguments.
func prefix(words []string, binary string) (from, to int) {
	wrappers := words[:len(words)-len(rewrite.Simple{Words: words}.Peeled())]
	from = slices.IndexFunc(wrappers, func(word string) bool { return word == "rtk" || word == binary })
	if from < 0 {
		return 0, 0
	}
	for to = from + 1; to < len(wrappers); to++ {
		own := strings.HasPrefix(words[to], "-") || slices.Contains([]string{"rtk", "bypass", "proxy"}, words[to])
		if !own && !slices.Contains([]string{"--as", "--level"}, words[to-1]) {
			break
		}
	}
	if slices.Contains([]string{"run", "err", "test", "summary"}, words[to]) && to < len(wrappers) {
		return 0, 0 // what follows these may be a script
	}
	return from, to
}
