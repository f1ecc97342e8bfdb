package rewrite

import (
	"errors"
	"fmt"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/syntax"
)

const (
	maxLineBytes   = 128 << 10 // also the longest argument that Linux passes to a shell
	maxNesting     = 64        // groups, loops, conditionals and substitutions
	maxScriptDepth = 8         // commands that run commands: sh -c, xargs, npx
)

// parse parses line as bash does, within the limits.
func parse(line string) (*syntax.File, error) {
	if len(line) > maxLineBytes {
		return nil, fmt.Errorf("the line is longer than %d bytes", maxLineBytes)
	}
	// The parser skips these bytes where bash does not.
	if strings.ContainsAny(line, "\x00\r") {
		return nil, errors.New("the line holds a NUL or a carriage return")
	}
	parser := parsers.Get().(*syntax.Parser)
	defer parsers.Put(parser)
	file, err := parser.Parse(strings.NewReader(line), "")
	if err != nil {
		return nil, fmt.Errorf("the line cannot be parsed: %w", err)
	}
	if tooDeep(file, 0) {
		return nil, fmt.Errorf("the line nests deeper than %d levels", maxNesting)
	}
	return file, nil
}

// parsers are used again, since one is larger than the syntax of most lines.
var parsers = sync.Pool{New: func() any { return syntax.NewParser(syntax.Variant(syntax.LangBash)) }}

func tooDeep(root syntax.Node, depth int) bool {
	deep := depth > maxNesting
	syntax.Walk(root, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.Subshell, *syntax.Block, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause,
			*syntax.CaseClause, *syntax.CmdSubst, *syntax.ProcSubst, *syntax.TimeClause, *syntax.ParamExp:
			if node != root {
				deep = deep || tooDeep(node, depth+1)
				return false
			}
		}
		return !deep
	})
	return deep
}

// literal returns a word without its quotes. An expansion, which makes the
// word dynamic, is shown as $name or $_.
func literal(word *syntax.Word) (text string, dynamic bool) {
	var b strings.Builder
	dynamic = writeParts(&b, word.Parts, false)
	return b.String(), dynamic
}

func writeParts(b *strings.Builder, parts []syntax.WordPart, quoted bool) (dynamic bool) {
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			writeUnescaped(b, part.Value, quoted)
		case *syntax.SglQuoted:
			// Escapes in $'…' are left as they are, so the text is not exact.
			dynamic = dynamic || part.Dollar && strings.Contains(part.Value, `\`)
			b.WriteString(part.Value)
		case *syntax.DblQuoted:
			dynamic = writeParts(b, part.Parts, true) || dynamic
		case *syntax.ParamExp:
			dynamic = true
			if part.Param != nil {
				b.WriteString("$" + part.Param.Value)
			}
		default:
			dynamic = true
			b.WriteString("$_")
		}
	}
	return dynamic
}

func writeUnescaped(b *strings.Builder, s string, quoted bool) {
	for i := 0; i < len(s); i++ {
		mayEscape := s[i] == '\\' && i+1 < len(s)
		if mayEscape && (!quoted || strings.IndexByte("$`\"\\", s[i+1]) >= 0) {
			i++
		}
		b.WriteByte(s[i])
	}
}

func literals(words []*syntax.Word) (argv []string, dynamic bool) {
	for _, word := range words {
		text, d := literal(word)
		argv, dynamic = append(argv, text), dynamic || d
	}
	return argv, dynamic
}

// multiplies reports whether the shell may turn word into several.
func multiplies(word *syntax.Word) bool {
	for _, part := range word.Parts {
		switch part := part.(type) {
		case *syntax.Lit:
			if strings.ContainsAny(part.Value, "*?[{") && part.Value != "[" && part.Value != "{}" {
				return true
			}
		case *syntax.SglQuoted:
		case *syntax.DblQuoted:
			for _, inner := range part.Parts {
				if p, ok := inner.(*syntax.ParamExp); ok && (p.Index != nil || p.Param == nil || p.Param.Value == "@") {
					return true
				}
			}
		default:
			return true
		}
	}
	return false
}

// quote returns s as one word for any POSIX shell.
func quote(s string) string {
	plain := func(r rune) bool { return isLetter(r) || strings.ContainsRune(digits+"-_./:,+@%", r) }
	if s != "" && strings.TrimFunc(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// stages returns the stages of a pipeline, or stmt alone.
func stages(stmt *syntax.Stmt) []*syntax.Stmt {
	if b, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && isPipe(b) {
		return append(stages(b.X), stages(b.Y)...)
	}
	return []*syntax.Stmt{stmt}
}

func isPipe(b *syntax.BinaryCmd) bool { return b.Op == syntax.Pipe || b.Op == syntax.PipeAll }

// argvOf returns the words of stmt if it is a simple command.
func argvOf(stmt *syntax.Stmt) []string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	argv, _ := literals(call.Args)
	return argv
}
