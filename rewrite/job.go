package rewrite

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Job reports whether line is one simple command that builds, tests, lints or
// installs, and then ends. Such a line keeps its meaning at the head of a
// pipeline. bare is the line without a final 2>&1.
func Job(line string) (c Command, bare string, ok bool) { return Options{}.Job(line) }

// Job is [Job] for the commands that [Wrap] would wrap with these options.
func (o Options) Job(line string) (c Command, bare string, ok bool) {
	const blanks = " \t\n" // to a shell, any other white space is part of a word
	bare = strings.Trim(strings.TrimSuffix(strings.Trim(line, blanks), " 2>&1"), blanks)
	file, err := parse(bare)
	if err != nil || len(file.Stmts) != 1 {
		return Command{}, "", false
	}
	stmt := file.Stmts[0]
	call, simple := stmt.Cmd.(*syntax.CallExpr)
	// Anything after the command, such as a comment or a semicolon, would swallow the pipe.
	endsLine := simple && int(call.End().Offset()) == len(bare) && !strings.HasSuffix(bare, `\`)
	all, err := commandsIn(file)
	if !endsLine || stmt.Negated || len(stmt.Redirs) > 0 || err != nil || len(all) != 1 {
		return Command{}, "", false
	}
	expands := all[0].Dynamic && strings.ContainsAny(bare, "$`")
	known := lookup(all[0].Words, 0)
	if expands || all[0].RunsRTK() || known.reports || known.Read {
		return Command{}, "", false
	}
	wrapped := Wrap(bare, o).Wrapped
	if len(wrapped) != 1 {
		return Command{}, "", false
	}
	c = wrapped[0]
	return c, bare, !c.Follow && !c.Secret
}
