package php

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

var (
	// testFrame is a frame as PHPUnit prints it: "/app/src/Cart.php:13", behind TestDox's bar or not.
	testFrame = scan.Lazy(`^(   [│╵] |)((?:/|[A-Z]:\\|phar://).*\.php:\d+)$`)
	// runtimeFrame is a frame as PHP prints it: "#0 /app/src/Cart.php(13): intdiv()".
	runtimeFrame = scan.Lazy(`^()#\d+ (\S.*?)\(\d+\): `)
	// libraryFolder finds a package that Composer or the system installed.
	libraryFolder = scan.Lazy(`[/\\]vendor[/\\]([\w.-]+[/\\][\w.-]+)[/\\]|^/usr/share/php/(\w+)/`)
)

func parseFrame(lines []string) (stack.Frame, bool) {
	if !strings.Contains(lines[0], ".php") {
		return stack.Frame{}, false
	}
	m := testFrame.Groups(lines[0])
	if m == nil {
		m = runtimeFrame.Groups(lines[0])
	}
	if m == nil {
		return stack.Frame{}, false
	}
	f := stack.Frame{Lines: lines[:1], Margin: m[1]}
	if library := libraryFolder.Groups(m[2]); library != nil {
		f.Library = library[1] + library[2]
	}
	return f, true
}

// takeTrace folds a trace that stands outside any test's failure, as that of a fatal error does.
func takeTrace(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "#") {
		return 0
	}
	shown, n := stack.FoldTrace(lines, parseFrame)
	out.Put(shown...)
	return n
}

// readFailure reads a body that starts with the message and ends with the frames.
func readFailure(name string, body []string) causes.Failure {
	f := causes.Failure{Name: name, Error: strings.TrimLeft(scan.At(body, 0), " "+testdoxBars)}
	for _, text := range body {
		if m := testFrame.Groups(text); m != nil && !libraryFolder.Matches(m[2]) {
			f.Place = m[2]
			break
		}
	}
	return f
}
