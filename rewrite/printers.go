package rewrite

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// Printers returns the commands of line whose output reaches the line's
// reader, in order. A pipeline is one Command. Commands that normally print
// nothing, such as cd or one redirected to a file, are left out. If anything in
// the line handles a secret, every Command is marked Secret.
//
// It returns nil if the output must be left alone: the line cannot be parsed,
// runs rtk, sets RTK_DISABLED=1 or has no command that prints.
func Printers(line string) []Command {
	file, err := parse(line)
	if err != nil {
		return nil
	}
	all, err := commandsIn(file)
	if err != nil || slices.ContainsFunc(all, func(s Simple) bool { return s.RunsRTK() || s.DisablesRTK() }) {
		return nil
	}
	commands := printer{functions: functionsOf(file)}.list(file.Stmts)
	if len(commands) == 0 {
		return nil
	}
	if handlesSecret(file, all) || merged(commands).Secret {
		for i := range commands {
			commands[i].Secret = true
		}
	}
	return commands
}

// handlesSecret reports whether a command is secret, takes a secret file as
// input or expands a secret variable.
func handlesSecret(root syntax.Node, commands []Simple) bool {
	secret := slices.ContainsFunc(commands, func(s Simple) bool { return Lookup(s.Words).Secret })
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.ParamExp:
			secret = secret || node.Param != nil && isSecretVariable(node.Param.Value)
		case *syntax.Redirect:
			target, _ := literal(node.Word)
			secret = secret || node.Op == syntax.RdrIn && isSecretFile(target)
		case *syntax.WordIter:
			items, _ := literals(node.Items)
			secret = secret || slices.ContainsFunc(items, isSecretFile)
		}
		return !secret
	})
	return secret
}

// functionsOf returns the functions that a line defines, and whether each may
// print a file.
func functionsOf(file *syntax.File) map[string]bool {
	functions := map[string]bool{}
	syntax.Walk(file, func(node syntax.Node) bool {
		if f, ok := node.(*syntax.FuncDecl); ok && f.Name != nil {
			functions[f.Name.Value] = functions[f.Name.Value] || merged(printer{functions: functions}.stmt(f.Body)).Read
		}
		return true
	})
	return functions
}

// A printer finds the commands that print in a part of a line.
type printer struct {
	functions map[string]bool
	depth     int
}

func (p printer) list(stmts []*syntax.Stmt) (commands []Command) {
	for _, stmt := range stmts {
		commands = append(commands, p.stmt(stmt)...)
	}
	return commands
}

func (p printer) stmt(stmt *syntax.Stmt) []Command {
	redirects := redirectionOf(stmt)
	if !redirects.shown() {
		return nil
	}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return p.call(cmd)
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			return p.pipeline(stages(stmt))
		}
		return append(p.stmt(cmd.X), p.stmt(cmd.Y)...)
	case *syntax.Block:
		return p.list(cmd.Stmts)
	case *syntax.Subshell:
		return p.list(cmd.Stmts)
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			return p.stmt(cmd.Stmt)
		}
	case *syntax.IfClause:
		var commands []Command
		for ; cmd != nil; cmd = cmd.Else {
			commands = slices.Concat(commands, p.list(cmd.Cond), p.list(cmd.Then))
		}
		return commands
	case *syntax.CaseClause:
		var commands []Command
		for _, item := range cmd.Items {
			commands = append(commands, p.list(item.Stmts)...)
		}
		return commands
	case *syntax.ForClause:
		return repeated(p.list(cmd.Do))
	case *syntax.WhileClause:
		commands := repeated(append(p.list(cmd.Cond), p.list(cmd.Do)...))
		for i, c := range commands {
			// while read line; do echo "$line"; done <file
			commands[i].Read = c.Read || redirects.input && in("echo printf", c.Name)
		}
		return commands
	case *syntax.DeclClause:
		assigns := slices.ContainsFunc(cmd.Args, func(a *syntax.Assign) bool { return !a.Naked })
		if !assigns && cmd.Variant.Value != "local" {
			return []Command{{Name: cmd.Variant.Value}}
		}
	}
	return nil
}

// repeated lifts the bounds of commands that may run many times.
func repeated(commands []Command) []Command {
	for i := range commands {
		commands[i].MaxLines = 0
	}
	return commands
}

// handedArguments describes commands that xargs runs. A search gets {} for the files
// that it is handed, since one without files would be taken to search its input.
func handedArguments(commands []Command, sideBySide bool) []Command {
	for i, c := range commands {
		if _, _, files := grepArgs(c.Args); isGrep(c.Name) && len(files) == 0 {
			commands[i].Args = append(slices.Clip(c.Args), "{}")
		}
		commands[i].Reordered = c.Reordered || sideBySide
	}
	return repeated(commands)
}

func (p printer) call(call *syntax.CallExpr) []Command {
	argv, _ := literals(call.Args)
	if len(argv) == 0 {
		return nil
	}
	if reads, defined := p.functions[argv[0]]; defined {
		return []Command{{Name: argv[0], Args: argv[1:], Read: reads}}
	}
	commands := p.argv(argv)
	if len(commands) != 1 {
		return commands
	}
	switch c := &commands[0]; {
	case in("echo printf", argv[0]):
		c.MaxLines, c.Read = echoLines(call.Args), p.substitutesRead(call)
	case c.Name != "sed" && slices.ContainsFunc(call.Args, multiplies):
		c.MaxLines = 0 // the bound is for each file
	}
	return commands
}

// substitutesRead reports whether a word holds a file, as in "$(cat f)".
func (p printer) substitutesRead(call *syntax.CallExpr) (reads bool) {
	syntax.Walk(call, func(node syntax.Node) bool {
		sub, ok := node.(*syntax.CmdSubst)
		if ok && len(sub.Stmts) > 0 {
			reads = reads || sub.Stmts[0].Cmd == nil || merged(p.list(sub.Stmts)).Read
		}
		return !ok
	})
	return reads
}

func (p printer) argv(argv []string) []Command {
	commands := p.program(unwrap(argv))
	if asksForPlain(argv) {
		for i := range commands {
			commands[i].Tool, commands[i].Read = "", true
		}
	}
	return commands
}

func (p printer) program(argv []string) []Command {
	f := lookup(argv, 0)
	if f.quiet || isSilent(argv) {
		return nil
	}
	p.depth++
	if p.depth > maxScriptDepth {
		return []Command{f.Command}
	}
	if text, ok := script(argv); ok {
		return p.script(text, f.Command)
	}
	if inner := windowsPrinter(argv); len(inner) > 0 {
		return p.argv(inner)
	}
	if inner := remotelyRun(argv); len(inner) > 0 {
		remote := p.argv(inner)
		if programName(argv[0]) == "ssh" {
			remote = p.script(strings.Join(inner, " "), f.Command)
		}
		all := merged(remote)
		f.Secret, f.Reordered = f.Secret || all.Secret, all.Reordered
		if all.Read {
			f.Tool, f.Read = "", true
		}
		return []Command{f.Command}
	}
	var commands []Command
	for _, inner := range carried(argv) {
		commands = append(commands, p.argv(inner)...)
	}
	switch {
	case in("sudo doas", f.Name) && len(carried(argv)) > 0:
		return commands
	case f.Name == "xargs" && len(carried(argv)) > 0:
		return handedArguments(commands, f.Reordered)
	case len(commands) > 0:
		if slices.ContainsFunc(argv, func(arg string) bool { return in("-print -printf -ls", arg) }) {
			commands = append([]Command{f.Command}, commands...)
		}
		return repeated(commands)
	case isReader(f.Name): // its input is a file too, unless a pipeline knows better
		f.Read, f.MaxLines = true, lineBound(argv)
	case f.Read:
		f.Tool = ""
	case f.Tool == "":
		f.MaxLines = shortLines(f.Command)
	}
	return []Command{f.Command}
}

// script returns the printers of a script, or the shell that runs it if they
// cannot be told.
func (p printer) script(text string, shell Command) []Command {
	file, err := parse(text)
	if err != nil || shell.Name == "eval" && strings.Contains(text, "$") {
		return []Command{shell}
	}
	var all collector
	all.walk(file, Simple{}, p.depth)
	commands := printer{functions: functionsOf(file), depth: p.depth}.list(file.Stmts)
	if len(commands) > 0 && handlesSecret(file, all.commands) {
		commands[0].Secret = true
	}
	return commands
}
