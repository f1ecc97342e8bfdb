package rules

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/rewrite"
)

// Rewrite returns what line may become without a change to Codex's verdict on
// it, and the rule that kept it from being wrapped, if there is one. Unless wrap
// is set, it only mends the line's own calls of rtk.
func (rs Rules) Rewrite(line, binary string, wrap bool) (result rewrite.Result, rule *Rule) {
	found, ruled := rs.Match(line)
	switch {
	case !ruled && wrap:
		result = rewrite.Wrap(line, filters.Rewrite(binary, ""))
		if result.Line == line {
			return result, nil
		}
		if found, ruled = rs.Match(result.Line); !ruled {
			return result, nil
		}
	case ruled && found.about("rtk", "bash", "zsh", "sh"):
		return rewrite.Result{Line: line}, &found // any change could lose the match
	case ruled:
		line = withoutRTK(line, binary)
	}
	if ruled {
		rule = &found
	}
	none := func(rewrite.Command, []string) bool { return true }
	return rewrite.Wrap(line, rewrite.Options{Binary: binary, Skip: none}), rule
}

func (r Rule) about(programs ...string) bool {
	return slices.ContainsFunc(r.pattern[0], func(c string) bool { return slices.Contains(programs, path.Base(c)) })
}

// withoutRTK takes rtk off the commands that the model itself put behind it,
// where Codex would not see them.
func withoutRTK(line, binary string) string {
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
