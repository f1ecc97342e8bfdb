package rewrite

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// pipeline returns the one Command that explains a pipeline's output, or none
// if it prints nothing.
func (p printer) pipeline(stmts []*syntax.Stmt) []Command {
	c := merged(p.stmt(stmts[0]))
	// Text from the line itself, as in cat <<EOF, is no file.
	fromFile := c.Read && !redirectionOf(stmts[0]).heredoc
	var stage []Command
	for _, stmt := range stmts[1:] {
		stage = p.stmt(stmt)
		next, argv := merged(stage), unwrap(argvOf(stmt))
		secret, follow := c.Secret || next.Secret, c.Follow || next.Follow
		// What xargs runs prints lines of its own, in whatever order it got its arguments.
		startsAnew := isXargs(argv) && next.Tool != ""
		reordered := next.Reordered || c.Reordered && !startsAnew
		switch {
		case next.Name == "wc":
			c = next
		case startsAnew:
			c, fromFile = next, next.Read
		case p.keepsLines(stmt):
			c.Fragment = c.Fragment || !in("cat tee", next.Name)
			c.MaxLines = boundAfter(c.MaxLines, next)
		case fromFile:
			c = Command{Name: c.Name, Args: c.Args, Read: true, MaxLines: next.MaxLines}
		default:
			c = next
			// A reader of another command's output reads no file, unless that
			// is how files are fetched or decoded.
			if len(argv) > 0 && isReader(programName(argv[0])) && !readsFile(argv) && !in("nl cat", next.Name) {
				c.Read = false
			}
			fromFile = c.Read
		}
		if asksForPlain(argvOf(stmt)) {
			c.Tool, c.Read = "", true
		}
		c.Secret, c.Follow = secret, follow && c.MaxLines == 0
		c.Reordered = reordered && c.Name != "wc"
	}
	if len(stage) == 0 {
		return nil
	}
	return []Command{c}
}

// merged describes the joint output of commands as one Command.
func merged(commands []Command) Command {
	if len(commands) == 0 {
		return Command{}
	}
	all := commands[0]
	for _, c := range commands[1:] {
		if c.Tool != all.Tool || c.Name != all.Name || !slices.Equal(c.Args, all.Args) {
			all.Tool, all.Args = "", nil
		}
		if all.MaxLines > 0 && c.MaxLines > 0 {
			all.MaxLines += c.MaxLines
		} else {
			all.MaxLines = 0
		}
		all.Read, all.Secret = all.Read || c.Read, all.Secret || c.Secret
		all.Follow, all.Fragment = all.Follow || c.Follow, all.Fragment || c.Fragment
		all.Reordered = all.Reordered || c.Reordered
	}
	return all
}

// boundAfter returns the bound on lines after a stage that keeps them whole.
func boundAfter(before int, stage Command) int {
	showsContext := hasFlag(stage.Args, "-A -B -C --after-context --before-context --context") ||
		slices.ContainsFunc(stage.Args, func(arg string) bool { return isFlag(arg) && number(arg[1:]) > 0 })
	switch {
	case isGrep(stage.Name) && showsContext:
		return 2 * before // separators
	case stage.Name == "sed", before == 0: // sed may print a line twice
		return stage.MaxLines
	case stage.MaxLines == 0:
		return before
	}
	return min(before, stage.MaxLines)
}

// keepsLines reports whether a stage prints nothing but lines of its input.
func (p printer) keepsLines(stmt *syntax.Stmt) bool {
	argv := unwrap(argvOf(stmt))
	if r := redirectionOf(stmt); len(argv) == 0 || r.input || r.heredoc || readsFile(argv) {
		return false
	}
	if _, defined := p.functions[argv[0]]; defined {
		return false
	}
	switch name, args := programName(argv[0]), argv[1:]; name {
	case "head", "tail", "tee":
		return true
	case "cat":
		return len(args) == 0
	case "sort":
		_, files := split(args, "-k -t -S -T")
		return len(files) == 0
	case "uniq":
		_, files := split(args, "-f -s -w")
		return len(files) == 0 && !hasFlag(args, "-c --count")
	case "sed":
		_, selects := sedLines(args)
		return selects
	default:
		return isGrep(name) && grepKeepsLines(name, args)
	}
}

// reorders reports whether argv gives lines other neighbours than they had.
func reorders(argv []string) bool {
	switch name, args := programName(argv[0]), argv[1:]; name {
	case "tail":
		return hasFlag(args, "-r")
	case "xargs": // commands that run side by side mix their lines
		own := ownArgs(argv, behind(carriers, argv))
		return slices.ContainsFunc(flagValues(own, "-P", "--max-procs"), func(n string) bool { return n != "1" })
	default:
		return in("sort gsort tsort uniq guniq tac gtac shuf gshuf", name)
	}
}

func isXargs(argv []string) bool { return len(argv) > 0 && programName(argv[0]) == "xargs" }

func isGrep(name string) bool { return in("grep egrep fgrep rg", name) }

const grepValued = "-e --regexp -f --file -A -B -C -m -g -t -T --after-context --before-context --context " +
	"--max-count --glob --type"

// grepArgs separates a search's flags, patterns and files.
func grepArgs(args []string) (flags, patterns, files []string) {
	flags, files = split(args, grepValued)
	patterns = flagValues(args, "-e", "--regexp")
	if len(files) > 0 && len(patterns) == 0 && !hasFlag(flags, "-f --file") {
		patterns, files = files[:1], files[1:]
	}
	return flags, patterns, files
}

func grepKeepsLines(name string, args []string) bool {
	reshaping := "-o -n -c -l -L -b -H -r -R -z -q --only-matching --line-number --count --byte-offset --quiet " +
		"--files-with-matches --files-without-match --with-filename --recursive --null-data --help --version"
	if name == "rg" {
		reshaping += " -p --pretty --replace --json --count-matches --column --vimgrep --files --stats --trim -M"
	}
	flags, _, files := grepArgs(args)
	return len(files) == 0 && !hasFlag(flags, reshaping)
}

// matchesEveryLine reports whether a search only numbers or copies its files.
func matchesEveryLine(args []string) bool {
	flags, patterns, _ := grepArgs(args)
	return !hasFlag(flags, "-c -l -L -v --count --files --files-with-matches") &&
		slices.ContainsFunc(patterns, func(p string) bool { return p == "" || in("^ $ . .* ^.*", p) })
}
