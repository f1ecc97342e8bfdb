package hook

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/rewrite"
)

// Mended returns line with only its own calls of rtk corrected: started as
// binary, and bypassed where another program reads them.
func Mended(line, binary string) string {
	if !strings.Contains(line, "rtk") || decide.Off() {
		return line
	}
	all := func(rewrite.Command, []string) bool { return true }
	return rewrite.Wrap(line, rewrite.Options{Binary: binary, Skip: all}).Line
}

// NameOr keeps the name rtk where it works, since the user's rules may spell it so. Elsewhere it returns binary.
func NameOr(binary string) string {
	if host.OnPath("rtk") {
		return "rtk"
	}
	return binary
}

// IsRecall reports a line that is one `rtk recall` and nothing else.
func IsRecall(line, binary string) bool {
	commands, _ := rewrite.Commands(line)
	if len(commands) != 1 {
		return false
	}
	c := commands[0]
	// An operator that is not part of a word is syntax: a redirect, a group, a background job.
	for _, operator := range strings.Split("<>&;(){}!#\n", "") {
		if strings.Count(line, operator) != strings.Count(strings.Join(c.Words, ""), operator) {
			return false
		}
	}
	if c.Dynamic || c.WritesFile || len(c.Assigns) > 0 || len(c.Words) < 2 {
		return false
	}
	return (c.Words[0] == "rtk" || c.Words[0] == binary) && c.Words[1] == "recall"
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
	if to < len(wrappers) && slices.Contains([]string{"run", "err", "test", "summary"}, words[to]) {
		return 0, 0 // what follows these may be a script
	}
	return from, to
}
