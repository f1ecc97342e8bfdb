package rewrite

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A sink is where one of a command's streams ends.
type sink int

const (
	toStdout sink = iota
	toStderr
	toNull
	toFile
)

// redirection is the net effect of a command's redirects.
type redirection struct {
	stdout, stderr sink
	writesFile     bool // it opens a file for writing, on any descriptor
	unusual        bool // it closes a descriptor, or uses one above 2
	input          bool // stdin comes from a file
	heredoc        bool // stdin comes from the line
}

func redirectionOf(stmt *syntax.Stmt) redirection {
	r := redirection{stdout: toStdout, stderr: toStderr}
	for _, redirect := range stmt.Redirs {
		target, _ := literal(redirect.Word)
		fd, to := "1", toFile
		switch redirect.Op {
		case syntax.RdrIn:
			fd, r.input = "0", true
		case syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc:
			fd, r.heredoc = "0", true
		case syntax.DplIn:
			fd, r.unusual = "0", true
		case syntax.RdrInOut:
			fd, r.writesFile = "0", true
		case syntax.RdrAll, syntax.AppAll:
			fd, to = "&", r.open(target)
		case syntax.DplOut:
			fd, to = r.duplicate(target)
		default:
			to = r.open(target)
		}
		if redirect.N != nil {
			fd = redirect.N.Value
		}
		switch fd {
		case "0":
		case "1":
			r.stdout = to
		case "2":
			r.stderr = to
		case "&":
			r.stdout, r.stderr = to, to
		default:
			r.unusual = true
		}
	}
	return r
}

func (r *redirection) open(target string) sink {
	switch target {
	case "/dev/null":
		return toNull
	case "/dev/stdout":
		return r.stdout
	case "/dev/stderr":
		return r.stderr
	}
	r.writesFile = true
	return toFile
}

// duplicate returns what >&target redirects by default, and where to.
func (r *redirection) duplicate(target string) (fd string, to sink) {
	switch {
	case target == "1":
		return "1", r.stdout
	case target == "2":
		return "1", r.stderr
	case strings.Trim(target, digits+"-") == "":
		r.unusual = true
		return "1", toFile
	}
	return "&", r.open(target)
}

// shown reports whether the reader sees the command's output, or its errors
// in place of it.
func (r redirection) shown() bool { return r.stdout <= toStderr || r.stderr == toStdout }

// diverts reports whether anything but the reader may get what is printed.
func (r redirection) diverts() bool { return r.stdout != toStdout || r.stderr == toFile }
