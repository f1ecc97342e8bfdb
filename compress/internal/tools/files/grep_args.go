package files

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

func grepMachine(c engine.Call) bool { return c.HasFlag("--vimgrep", "--null-data") }

// grepArgs are the arguments of grep, rg or git grep, sorted by their role.
type grepArgs struct {
	engine.Call // with only the flags as its Args, and none of their values
	patterns    []string
	operands    []string
}

func parseGrepArgs(c engine.Call) grepArgs {
	a := grepArgs{Call: c}
	a.Args = nil
	valued := "ABCDdefm"
	if c.Name == "rg" {
		valued = "ABCEMTdefgjmrt"
	}
	for i := 0; i < len(c.Args); i++ {
		flag, value, takesValue := c.Args[i], "", false
		switch {
		case flag == "--":
			a.operands, i = append(a.operands, c.Args[i+1:]...), len(c.Args)
			continue
		case len(flag) < 2 || flag[0] != '-':
			a.operands = append(a.operands, flag)
			continue
		case flag[1] == '-':
			flag, value, _ = strings.Cut(flag, "=")
			takesValue = slices.Contains([]string{"--regexp", "--file", "--glob", "--iglob", "--type", "--type-not",
				"--include", "--exclude", "--exclude-dir", "--context", "--after-context", "--before-context",
				"--max-count", "--max-depth", "--max-columns", "--replace", "--sort"}, flag)
		default:
			if at := strings.IndexAny(flag, valued); at > 0 {
				flag, value, takesValue = flag[:at+1], flag[at+1:], true
			}
		}
		if takesValue && value == "" && i+1 < len(c.Args) {
			i++
			value = c.Args[i]
		}
		if flag == "--regexp" || flag[1] != '-' && strings.HasSuffix(flag, "e") {
			a.patterns = append(a.patterns, value)
		}
		a.Args = append(a.Args, flag)
	}
	if len(a.patterns) == 0 && len(a.operands) > 0 && !a.HasFlag("-f", "--file") {
		a.patterns, a.operands = a.operands[:1], a.operands[1:]
	}
	return a
}

func (a grepArgs) hasContext() bool {
	isCount := func(flag string) bool { return scan.IsNumber(flag[1:]) } // as in -3
	return slices.ContainsFunc(a.Args, isCount) || a.HasFlag("-A", "-B", "-C", "-W",
		"--context", "--after-context", "--before-context", "--passthru", "--function-context")
}

// readsFile reports a search that prints every line.
func (a grepArgs) readsFile() bool {
	return slices.ContainsFunc(a.patterns, func(p string) bool { return p == "" || p == "^" || p == "." || p == ".*" })
}

// cutFile cuts a hit after its file. In "c:/bin:x" that is a file called c only if one was searched.
func (a grepArgs) cutFile(hit string) (file, rest string, ok bool) {
	if scan.DriveLength(hit) > 0 && slices.Contains(a.operands, hit[:1]) {
		return strings.Cut(hit, ":")
	}
	return scan.CutAfterPath(hit)
}

// listsFiles reports a search that prints the names of files, and none of their text.
func (a grepArgs) listsFiles() bool {
	return a.HasFlag("-l", "--files", "--files-with-matches", "--files-without-match", "--name-only") ||
		a.HasFlag("-L") && a.Name != "rg"
}

func (a grepArgs) counts() bool { return a.HasFlag("-c", "--count", "--count-matches") }

func printsHits(c engine.Call) bool {
	a := parseGrepArgs(c)
	return !a.listsFiles() && !a.counts()
}

// searched reports whether the search can have printed file in front of a hit.
func (a grepArgs) searched(file string) bool {
	file = scan.WithSlashes(file)
	if len(a.operands) == 0 {
		walks := a.Name == "rg" || a.Name == "git grep" || a.HasFlag("-r", "-R", "--recursive")
		return walks && strings.ContainsAny(file, "./")
	}
	return slices.ContainsFunc(a.operands, func(operand string) bool {
		if operand == "{}" { // any file that xargs or find hands over
			return strings.ContainsAny(file, "./")
		}
		operand = scan.WithSlashes(operand)
		matched, _ := path.Match(operand, file)
		return matched || strings.HasPrefix(file, strings.TrimSuffix(operand, "/")+"/")
	})
}

// alternation finds each | of a pattern, and the escapes and classes in which one is plain text.
var alternation = scan.Lazy(`\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]])*\]|\|`)

// matcher approximates the search in Go's syntax, or returns nil if it cannot.
// Each term of a|b sets other groups, which tells their matches apart.
func (a grepArgs) matcher() *regexp.Regexp {
	if len(a.patterns) == 0 || a.readsFile() || a.HasFlag("-v", "--invert-match", "-o", "--only-matching") {
		return nil
	}
	patterns := slices.Clone(a.patterns)
	for i, p := range patterns {
		switch {
		case a.Name == "fgrep" || a.HasFlag("-F", "--fixed-strings"):
			patterns[i] = regexp.QuoteMeta(p)
		case a.Name != "rg" && a.Name != "egrep" && !a.HasFlag("-E", "-P", "--extended-regexp", "--perl-regexp"):
			patterns[i] = strings.NewReplacer(`\|`, `|`, `|`, `\|`, `\(`, `(`, `(`, `\(`, `\)`, `)`, `)`, `\)`,
				`\+`, `+`, `+`, `\+`, `\?`, `?`, `?`, `\?`, `\{`, `{`, `{`, `\{`, `\}`, `}`, `}`, `\}`).Replace(p)
		}
	}
	expr := strings.Join(patterns, "|")
	if a.HasFlag("-w", "--word-regexp") {
		expr = `\b(?:` + expr + `)\b`
	}
	if a.HasFlag("-i", "--ignore-case") || a.HasFlag("-S", "--smart-case") && expr == strings.ToLower(expr) {
		expr = "(?i)" + expr
	}
	expr = alternation.Get().ReplaceAllStringFunc(expr, func(token string) string {
		if token == "|" {
			return "|()"
		}
		return token
	})
	re, _ := regexp.Compile(expr) // nil for a pattern that Go does not understand
	return re
}

// searchedCILog returns the compressor of CI logs if c searches another command's
// output. Its hits are then no text of the user's, and may be lines of such a log.
func searchedCILog(c engine.Call) engine.Compressor {
	if !c.Alone || c.Reordered || len(parseGrepArgs(c).operands) > 0 {
		return nil
	}
	return c.StartTool("ci-log")
}
