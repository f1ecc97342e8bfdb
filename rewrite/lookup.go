package rewrite

import (
	"slices"
	"strings"
	"sync"
)

// Lookup says what the program and arguments in argv are. It sees through
// paths, wrappers such as env and timeout, launchers such as npx and
// python -m, and flags before a subcommand. It parses no shell syntax.
//
// Tool is "script" for a project's own test or build script, and for a test or
// build in a container. It is empty for any other command that is not in the
// table, and for one that is interactive or asks for --help or --version.
func Lookup(argv []string) Command { return lookup(argv, 0).Command }

// found is a Command with what else the table knows of it.
type found struct {
	Command
	reports bool   // as in its Row
	quiet   bool   // it prints nothing
	reason  string // why a command in the table has no Tool
}

func lookup(argv []string, depth int) found { return identify(argv, depth).withTyped(unwrap(argv)) }

func identify(argv []string, depth int) found {
	argv = unwrap(argv)
	if len(argv) == 0 {
		return found{}
	}
	f := found{Command: Command{Name: base(argv[0]), Args: argv[1:]}}
	f.Secret, f.Reordered = isSecret(argv), reorders(argv)
	if depth >= maxScriptDepth {
		return f
	}
	if inner := launched(argv); len(inner) > 0 {
		g := lookup(inner, depth+1)
		f.Secret = f.Secret || g.Secret
		if g.Tool == scriptTool {
			f.Tool = scriptTool
		} else if g.Tool != "" || g.Read || g.reason != "" {
			return g
		}
	}
	if row, name, args := bestRow(argv); row != nil {
		f.Tool, f.Name, f.Args, f.reports = row.Tool, name, args, row.reports
		f.Follow, f.quiet = hasFlag(args, row.follow), hasFlag(args, row.quiet)
		if rest := slices.Index(args, "--"); rest >= 0 { // a script's own flags
			f.Follow = f.Follow || hasFlag(args[rest+1:], row.follow)
		}
		switch {
		case hasFlag(args, row.interactive), name == "git commit" && opensEditor(args):
			f.Tool, f.reason = "", "it is interactive"
		case hasFlag(argv[1:], "--help --version"):
			f.Tool, f.reason = "", "it asks for help or a version"
		}
	} else if runsProjectScript(argv) || runsJobInContainer(argv, depth) {
		f.Tool = scriptTool
	}
	for _, inner := range append(carried(argv), remotelyRun(argv)) {
		if len(inner) > 0 {
			g := lookup(inner, depth+1)
			f.Read, f.Secret = f.Read || g.Read || isReader(g.Name), f.Secret || g.Secret
			f.Follow = f.Follow || g.Follow
		}
	}
	if readsFile(argv) {
		f.Read, f.MaxLines = true, lineBound(argv)
	}
	if f.Read {
		f.Tool, f.reason = "", "it prints a file"
	}
	if _, _, ok := windowsScript(argv); ok {
		f.Read, f.reason = true, "it is a line of PowerShell or cmd, which may print a file"
	}
	if isGrep(f.Name) && matchesEveryLine(f.Args) {
		f.Read = true
	}
	if f.Name == "tail" {
		f.Follow = hasFlag(f.Args, "-f -F --follow")
	}
	return f
}

// rowsByProgram has the rows of the table that name each program, in their order.
var rowsByProgram = sync.OnceValue(func() map[string][]*Row {
	rows := make(map[string][]*Row, len(table))
	for i := range table {
		programs, _, _ := strings.Cut(table[i].Words, " ")
		for program := range strings.SplitSeq(programs, "|") {
			rows[program] = append(rows[program], &table[i])
		}
	}
	return rows
})

// bestRow returns the row that matches the most words of argv.
func bestRow(argv []string) (best *Row, name string, args []string) {
	most := -1
	for _, row := range rowsByProgram()[programName(argv[0])] {
		n, a, ok := match(row.Words, argv)
		if ok && strings.Count(row.Words, " ") > most {
			best, name, args, most = row, n, a, strings.Count(row.Words, " ")
		}
	}
	return best, name, args
}

// match compares argv with the words of a Row. It returns the program and
// subcommands that matched, and the arguments after them.
func match(words string, argv []string) (name string, args []string, ok bool) {
	if len(argv) == 0 {
		return "", nil, false
	}
	name, args = programName(argv[0]), argv[1:]
	if !strings.Contains(words, name) { // as for most rules, and quicker to see
		return "", nil, false
	}
	programs, words, _ := strings.Cut(words, " ")
	if !among(programs, "|", name) {
		return "", nil, false
	}
	for word := range strings.FieldsSeq(words) {
		if isFlag(word) {
			if !hasFlag(args, strings.ReplaceAll(word, "|", " ")) {
				return "", nil, false
			}
			continue
		}
		args = skipGlobalFlags(name, args)
		if len(args) == 0 {
			return "", nil, false
		}
		subcommand, ok := matchWord(word, args[0])
		if !ok {
			return "", nil, false
		}
		name, args = name+" "+subcommand, args[1:]
	}
	return name, args, true
}

// matchWord returns the alternative that arg is. A script such as "dev:api" goes
// by its last part or else its first; the rest is the project's, and is not recorded.
func matchWord(alternatives, arg string) (string, bool) {
	first, _, _ := strings.Cut(arg, ":")
	for _, word := range [...]string{arg, arg[strings.LastIndexByte(arg, ':')+1:], first} {
		if among(alternatives, "|", word) {
			return word, true
		}
	}
	return "", false
}

func skipGlobalFlags(name string, args []string) []string {
	if name == "cargo" && len(args) > 0 && strings.HasPrefix(args[0], "+") {
		args = args[1:] // a toolchain
	}
	return skipFlags(args, globalFlags[name])
}

// opensEditor reports whether git commit with args has to ask for a message.
func opensEditor(args []string) bool {
	given := hasFlag(args, "-m --message -F --file -C --reuse-message --no-edit --fixup --dry-run --short --porcelain")
	return !given && !anyStartsWith(args, "-m") && !anyStartsWith(args, "-am") && !anyStartsWith(args, "-F")
}
