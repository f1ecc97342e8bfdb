package rewrite

import (
	"cmp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Options adjust [Wrap].
type Options struct {
	// Binary is the program to insert: "rtk" if empty, or an absolute path. A
	// path also replaces the name rtk where the line runs it.
	Binary string
	// Skip, if set, exempts a command that would be wrapped. argv holds its
	// words, without assignments and wrappers. For a pipeline it is asked about
	// the producer and the last stage.
	Skip func(c Command, argv []string) bool
	// Include, if set, is asked about a command that no compressor serves, and
	// may have it wrapped all the same. Skip has the last word.
	Include func(c Command, argv []string) bool
	// Missing, if set, reports whether a program is not on PATH. Given "--", rtk
	// then fails as the shell would, and does not look in node_modules or the like.
	Missing func(program string) bool
	// Obstacle, if set, says why rtk cannot stand before a command in the shell
	// that will run the line, as when its name is a function there. It is asked
	// about the names in a command that would be wrapped, and returns "" for most.
	Obstacle func(name string) (reason string)
}

// A Result is a rewritten line and an account of it.
type Result struct {
	// Line is the line to run. It may have changed with nothing in Wrapped,
	// where the line itself runs rtk.
	Line string
	// Wrapped are the commands that now run under rtk. A pipeline is one.
	Wrapped []Command
	// Skipped are the others.
	Skipped []Skipped
}

// Skipped is a command that [Wrap] did not wrap.
type Skipped struct {
	// Text is the command's words, or the line if it was refused whole.
	Text string
	// Reason says why, as in "its output is piped".
	Reason string
}

// Wrap puts rtk before each command of line that is in the table and whose
// output only the line's reader sees. In a pipeline it wraps only the last stage,
// if that is head, tail, grep, tee, cat, sort, uniq or xargs, and names the
// command whose lines it prints with --as. Where the line itself runs
// `rtk CMD` for another program to read, that becomes `rtk bypass CMD`, and
// before a builtin or keyword, as in `rtk cd api`, rtk is taken off. All
// other bytes stay as they are, and wrapping the result again changes nothing.
func Wrap(line string, opts Options) Result {
	opts.Binary = cmp.Or(opts.Binary, "rtk")
	mended := withoutNeedlessRTK(line, opts.Binary)
	w := rewriter{Options: opts, Result: Result{Line: mended}}
	err := w.script(mended, place{})
	if err == nil && len(w.edits) > 0 {
		w.Line = apply(mended, w.edits)
		_, err = parse(w.Line)
	}
	if err != nil {
		return Result{Line: line, Skipped: []Skipped{{line, err.Error()}}}
	}
	return w.Result
}

// An edit replaces line[from:to] with text.
type edit struct {
	from, to int
	text     string
}

func apply(line string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return a.from - b.from })
	var b strings.Builder
	done := 0
	for _, e := range edits {
		if e.from >= done {
			b.WriteString(line[done:e.from] + e.text)
			done = e.to
		}
	}
	return b.String() + line[done:]
}

// A place is where in a line a command stands.
type place struct {
	*survey
	reason   string // why nothing here is wrapped
	captured bool   // a program or a file may get what is printed here
	quoted   bool   // the text is inside quotes, so no quote can be added
	offset   int    // of the enclosing script in the line
	depth    int    // of that script
}

func (at place) leave(reason string) place {
	at.reason = cmp.Or(at.reason, reason)
	return at
}

func (at place) capture(reason string) place {
	at.captured = true
	return at.leave(reason)
}

func (at place) of(pos syntax.Pos) int { return at.offset + int(pos.Offset()) }

type rewriter struct {
	Options
	Result
	edits []edit
}

func (w *rewriter) script(text string, at place) error {
	file, err := parse(text)
	if err != nil {
		return err
	}
	at.survey, err = surveyOf(text, file, w.Binary)
	if err != nil {
		return err
	}
	w.walk(file, at.leave(at.obstacle))
	return nil
}

func (w *rewriter) walk(root syntax.Node, at place) {
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Stmt:
			w.stmt(node, nil, at)
		case *syntax.CmdSubst:
			inner := at.capture("its output is substituted")
			inner.quoted = inner.quoted || node.Backquotes
			w.list(node.Stmts, inner)
		case *syntax.ProcSubst:
			w.list(node.Stmts, at.capture("it is in a process substitution"))
		case *syntax.FuncDecl:
			w.stmt(node.Body, nil, at.capture("it is in a function, whose output may be piped"))
		case *syntax.CoprocClause:
			w.stmt(node.Stmt, nil, at.capture("it is in a coprocess"))
		default:
			return true
		}
		return false
	})
}

func (w *rewriter) list(stmts []*syntax.Stmt, at place) {
	for _, stmt := range stmts {
		w.stmt(stmt, nil, at)
	}
}

// stmt rewrites stmt, which is the last stage of pipeline if that is not nil.
func (w *rewriter) stmt(stmt *syntax.Stmt, pipeline []*syntax.Stmt, at place) {
	switch r := redirectionOf(stmt); {
	case r.diverts():
		at = at.capture("its output is redirected")
	case stmt.Pos().Offset() >= at.divertedFrom && isSimple(stmt):
		at = at.capture("exec has redirected the line's output")
	case stmt.Pos().Offset() >= at.unknownFrom && isSimple(stmt):
		at = at.leave("a sourced file or an eval may have changed what it means")
	case r.unusual:
		at = at.leave("it redirects an unusual descriptor")
	case stmt.Background:
		at = at.leave("it runs in the background")
	}
	if all := stages(stmt); len(all) > 1 {
		w.list(all[:len(all)-1], at.capture("its output is piped"))
		w.stmt(all[len(all)-1], all, at)
	} else if stmt.Cmd != nil {
		if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
			w.call(call, pipeline, at)
		} else if pipeline != nil {
			at = at.leave("it is inside a pipeline")
		}
		w.walk(stmt.Cmd, at)
	}
	for _, r := range stmt.Redirs {
		w.walk(r, at)
	}
}

func isSimple(stmt *syntax.Stmt) bool {
	_, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok
}

func (w *rewriter) call(call *syntax.CallExpr, pipeline []*syntax.Stmt, at place) {
	argv, _ := literals(call.Args)
	own := w.ownCalls(call.Args, argv, at)
	start := len(argv) - len(unwrap(argv))
	var c Command
	var flags string
	reason := cmp.Or(own, at.reason, at.unsafe(call.Args[:start+1], argv[:start+1]))
	switch {
	case reason != "":
	case pipeline != nil:
		c, flags, reason = w.lastStage(pipeline, at)
	default:
		c, reason = w.served(argv[start:])
	}
	if reason == "" {
		reason = w.shellsObstacle(argv[:start+1], pipeline)
	}
	if reason != "" {
		w.Skipped = append(w.Skipped, Skipped{strings.Join(argv, " "), reason})
		return
	}
	if flags == "" && w.mayRunAnother(argv[start:]) {
		flags = "-- "
	}
	w.Wrapped = append(w.Wrapped, c)
	pos := at.of(call.Args[start].Pos())
	w.edits = append(w.edits, edit{pos, pos, quote(w.Binary) + " " + flags})
}

// shellsObstacle asks Obstacle about rtk, a command's wrappers and program, and its pipeline's other stages.
func (w *rewriter) shellsObstacle(words []string, pipeline []*syntax.Stmt) (reason string) {
	if w.Obstacle == nil {
		return ""
	}
	names := append([]string{w.Binary}, words...)
	for _, stage := range pipeline {
		if argv := unwrap(argvOf(stage)); len(argv) > 0 {
			names = append(names, argv[0])
		}
	}
	for _, name := range names {
		reason = cmp.Or(reason, w.Obstacle(name))
	}
	return reason
}

const exempt = "it is exempt"

// served returns the command that rtk would serve for argv, or why it would not.
func (w *rewriter) served(argv []string) (c Command, reason string) {
	f := lookup(argv, 0)
	switch {
	case in("sudo doas", f.Name):
		return c, "it runs as another user"
	case f.Tool == "" && f.reason != "" && isReserved(argv, 0):
		return c, f.reason
	case f.Tool == "" && !w.included(f.Command, argv):
		return c, cmp.Or(f.reason, "no compressor serves it")
	case f.quiet:
		return c, "it prints nothing"
	case f.Read:
		return c, "it prints a file"
	case w.Skip != nil && w.Skip(f.Command, argv):
		return c, exempt
	}
	return f.Command, ""
}

func (w *rewriter) included(c Command, argv []string) bool {
	wrappable := len(argv) > 0 && !c.Read && !isReader(c.Name) && !in(shellsOwn, c.Name)
	return wrappable && w.Include != nil && w.Include(c, argv)
}
