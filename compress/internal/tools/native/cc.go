package native

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const (
	// keptSystemNotes is how many of a message's notes in system headers stay.
	// One mistyped operator<< lists dozens of candidates.
	keptSystemNotes = 4
	minCutNotes     = 3
)

// A cc folds the messages of gcc, clang and the linker.
type cc struct {
	headerWarnings tally.ShownTexts
	repeats        int
	findings       diag.Report
}

func startCC(engine.Call) engine.Compressor { return &cc{headerWarnings: tally.ShownTexts{}} }

func isCCLine(text string) bool {
	_, ok := splitCCMessage(text)
	return ok || strings.HasSuffix(text, "'") && strings.Contains(text, ccUndefined)
}

func (c *cc) Fold(lines []string, out *engine.Sink) {
	parse := func(lines []string) (diag.Diagnostic, int) { return c.parse(lines, out) }
	engine.FoldRecords(lines, out, c.findings.Take(parse),
		takeCCIncludes, takeCCInstantiations, takeUndefinedReferences)
}

func (c *cc) Finish(out *engine.Sink) {
	c.findings.Finish(out)
	if c.repeats > 0 {
		out.Put("[header warnings repeated for other source files: " + strconv.Itoa(c.repeats) + "]")
	}
}

// parse reads a message with its notes, which must not be parted from it.
func (c *cc) parse(lines []string, out *engine.Sink) (diag.Diagnostic, int) {
	d, includers, n := parseCCMessage(lines)
	if n == 0 {
		return d, 0
	}
	notes, taken := parseCCNotes(lines[n:])
	d.Excerpt = append(d.Excerpt, showCCNotes(notes, out)...)
	if len(includers) > 0 {
		whole := d.Location() + d.Message + strings.Join(d.Excerpt, "\n")
		if strings.HasPrefix(d.Message, "warning: ") && c.headerWarnings.Add(whole) {
			c.repeats++
			return diag.Diagnostic{}, n + taken
		}
		name := path.Base(scan.WithSlashes(d.File))
		d.Excerpt = append(d.Excerpt, "["+name+" is included from "+strings.Join(includers, ", ")+"]")
	}
	return d, n + taken
}

func parseCCNotes(lines []string) (notes []diag.Diagnostic, taken int) {
	for taken < len(lines) {
		note, _, n := parseCCMessage(lines[taken:])
		if n == 0 || !strings.HasPrefix(note.Message, "note: ") {
			break
		}
		taken += n
		if !strings.HasPrefix(note.Message, "note: each undeclared identifier is reported only once") {
			notes = append(notes, note)
		}
	}
	return notes, taken
}

func showCCNotes(notes []diag.Diagnostic, out *engine.Sink) (lines []string) {
	surplus := -keptSystemNotes
	for _, note := range notes {
		if isSystemHeader(note.File) {
			surplus++
		}
	}
	cut := surplus >= minCutNotes && out.Cut(surplus, "compiler notes in system headers")
	system := 0
	var previous []string
	for _, note := range notes {
		if isSystemHeader(note.File) {
			system++
			if cut && system > keptSystemNotes {
				continue
			}
		}
		lines = append(lines, note.Location()+": "+note.Message)
		if !slices.Equal(note.Excerpt, previous) {
			lines, previous = append(lines, note.Excerpt...), note.Excerpt
		}
	}
	return lines
}

// parseCCMessage reads one message with what introduces it, and its excerpt.
func parseCCMessage(lines []string) (d diag.Diagnostic, includers []string, n int) {
	includers, n = parseCCIncludes(lines)
	if isCCScope(scan.At(lines, n)) {
		n++
	}
	d, ok := splitCCMessage(scan.At(lines, n))
	if !ok {
		return d, nil, 0
	}
	excerpt, taken := parseCCExcerpt(d, lines[n+1:])
	d.Excerpt = excerpt
	return d, includers, n + 1 + taken
}

func splitCCMessage(text string) (d diag.Diagnostic, ok bool) {
	at := strings.Index(text, ": ")
	numbered := at > 0 && scan.IsDigit(text[at-1])
	if !numbered || !scan.HasAnyPrefix(text[at+2:], "error: ", "warning: ", "note: ", "fatal error: ") {
		return d, false
	}
	d, ok = diag.Split(text)
	if !ok || !isCSource(d.File) && !isSystemHeader(d.File) {
		return d, false
	}
	// clang finds the C++ library by a long way round from its own folder.
	if strings.HasPrefix(d.File, "/usr/bin/../lib/gcc/") {
		d.File = path.Clean(d.File)
	}
	d.Minor = scan.HasAnyPrefix(d.Message, "warning: ", "note: ")
	return d, true
}

func isCSource(file string) bool {
	return scan.HasAnySuffix(file,
		".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".m", ".mm")
}

func isSystemHeader(file string) bool {
	file = scan.WithSlashes(file)
	return scan.ContainsAnyOf(file, "/usr/include/", "/include/c++/") || strings.HasPrefix(file, "/usr/lib/gcc/")
}

// isCCScope reports gcc's name for the function around the next message, which
// its line number makes needless. A template's arguments are news, and stay.
func isCCScope(text string) bool {
	if !strings.HasSuffix(text, ":") {
		return false
	}
	_, scope, _ := strings.Cut(text, ": ")
	return scan.HasAnyPrefix(scope, "In function ", "In member function ", "In static member function ",
		"In constructor ", "In destructor ", "At top level:", "At global scope:") && !strings.Contains(scope, "[with ")
}

// parseCCIncludes reads a chain of includes, and returns the project's places in it.
func parseCCIncludes(lines []string) (places []string, n int) {
	for ; n < len(lines); n++ {
		place, ok := strings.CutPrefix(lines[n], "In file included from ")
		if !ok && n > 0 {
			place, ok = strings.CutPrefix(lines[n], "                 from ")
		}
		if !ok || !scan.HasAnySuffix(place, ",", ":") {
			break
		}
		if !isSystemHeader(place) {
			places = append(places, place[:len(place)-1])
		}
	}
	return places, n
}

func takeCCIncludes(lines []string, out *engine.Sink) int {
	places, n := parseCCIncludes(lines)
	if len(places) > 0 {
		out.Put("In file included from " + strings.Join(places, ", ") + ":")
	}
	return n
}

// takeCCInstantiations cuts the library's own steps on the way from the project's
// call to the template that failed.
func takeCCInstantiations(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, func(text string) bool {
		place, _, ok := strings.Cut(text, ":   required from ")
		return ok && isSystemHeader(place)
	})
	if n > 0 && (n < 2 || !out.Cut(n, "template instantiation steps in system headers")) {
		out.Put(lines[:n]...)
	}
	return n
}

// ccMachine reports the flags that make the compiler print source, rules or data.
func ccMachine(c engine.Call) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool {
		return arg == "-E" || arg == "-M" || arg == "-MM" || arg == "-" ||
			scan.HasAnyPrefix(arg, "-fdiagnostics-format=", "-print-", "-dump")
	})
}
