package rewrite

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// reportingTools print what was asked for. The others do a job, and print how it went.
const reportingTools = "ls paths tree grep diff gh json curl wget ps df du logs docker-table kubectl-get kubectl-describe"

// Job reports whether line is one simple command that builds, tests, lints or
// installs, and then ends. Such a line keeps its meaning at the head of a
// pipeline. bare is the line without a final 2>&1.
func Job(line string) (c Command, bare string, ok bool) { return Options{}.Job(line) }

// Job is [Job] for the commands that [Wrap] would wrap with these options.
func (o Options) Job(line string) (c Command, bare string, ok bool) {
	bare = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line), " 2>&1"))
	file, err := parse(bare)
	if err != nil || len(file.Stmts) != 1 {
		return Command{}, "", false
	}
	stmt := file.Stmts[0]
	call, simple := stmt.Cmd.(*syntax.CallExpr)
	// Anything after the command, such as a comment or a semicolon, would swallow the pipe.
	if !simple || stmt.Negated || len(stmt.Redirs) > 0 || int(call.End().Offset()) != len(bare) || strings.HasSuffix(bare, `\`) {
		return Command{}, "", false
	}
	if all, err := Commands(bare); err != nil || len(all) != 1 || all[0].Dynamic && strings.ContainsAny(bare, "$`") {
		return Command{}, "", false
	}
	wrapped := Wrap(bare, o).Wrapped
	if len(wrapped) != 1 {
		return Command{}, "", false
	}
	c = wrapped[0]
	return c, bare, !c.Follow && !c.Secret && !in(reportingTools, c.Tool) && !strings.HasPrefix(c.Tool, "git-")
}
