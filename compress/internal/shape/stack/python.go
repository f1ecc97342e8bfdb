package stack

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// parsePythonFrame completes f, whose first line starts with `File "`.
func parsePythonFrame(f Frame, lines []string) (Frame, bool) {
	path, rest, _ := strings.Cut(lines[0][len(f.Margin)+len(`File "`):], `", line `)
	after := rest[scan.LeadingDigits(rest):]
	if after == rest {
		return f, false
	}
	// faulthandler leaves out the comma and the source, and starts with the innermost call.
	f.Library, f.OutermostFirst = PythonLibrary(path), !strings.HasPrefix(after, " in ")
	isScript := strings.HasSuffix(paths.ParentFolder(path), "/bin/") || strings.HasSuffix(path, `.exe\__main__.py`)
	f.launcher = isScript || f.Library == "runpy"
	isSource := func(text string) bool {
		margin := frameMargin(text)
		return f.OutermostFirst && margin >= len(f.Margin)+2 && LooksLikePython(text[margin:])
	}
	f.Lines = lines[:1+scan.RunLength(lines[1:], isSource)]
	return f, true
}

// installedProgram names the package that a Python trace starts in, if no frame
// is the project's: the user may well be running their own code, installed.
func installedProgram(frames []Frame) (library string) {
	for _, f := range frames {
		switch {
		case f.launcher:
		case f.Library == "" || !f.OutermostFirst:
			return ""
		case library == "":
			library = f.Library
		}
	}
	return library
}

// LooksLikePython tells a frame's source and carets from a stray indented line.
func LooksLikePython(code string) bool {
	if strings.HasPrefix(code, `File "`) {
		return false
	}
	isDottedName := strings.Contains(code, ".") && !strings.Contains(code, " ")
	return isDottedName || strings.ContainsAny(code, `()[]{}=^~"`) ||
		scan.HasAnySuffix(code, ",", ":", ">...", "???") ||
		scan.HasAnyPrefix(code, "import ", "from ", "raise", "return ", "yield", "await ", "assert ", "del ")
}

// PythonLibrary names the installed package or standard module that holds path,
// or returns "" for any other file.
func PythonLibrary(path string) string {
	if name, ok := strings.CutPrefix(path, "<frozen "); ok {
		return pythonTopName(name)
	}
	path = scan.WithSlashes(path)
	for _, folder := range [...]string{"/site-packages/", "/dist-packages/"} {
		if at := strings.LastIndex(path, folder); at >= 0 {
			return strings.TrimPrefix(pythonTopName(path[at+len(folder):]), "_")
		}
	}
	for _, folder := range [...]string{"/lib/python3.", "/lib64/python3.", "/lib/python2.", "/lib/pypy3."} {
		if _, rest, ok := strings.Cut(path, folder); ok {
			_, module, _ := strings.Cut(rest, "/")
			return pythonTopName(module)
		}
	}
	if home, module, ok := strings.Cut(path, "/Lib/"); ok && windowsPythonHome.Matches(home) {
		return pythonTopName(module)
	}
	return ""
}

// windowsPythonHome is the end of the folder into which python.org's installer, uv or GitHub's runners put Python.
var windowsPythonHome = scan.Lazy(`/(?:Python3\d+(?:-\w+)?|cpython-3\.[^/]+-windows-[^/]+|Python/3\.[\d.]+/\w+)$`)

func pythonTopName(module string) string {
	if end := strings.IndexAny(module, "/.>"); end >= 0 {
		return module[:end]
	}
	return module
}
