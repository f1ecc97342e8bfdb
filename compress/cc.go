package compress

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

const (
	// keptSystemNotes is how many of a message's notes in system headers stay.
	// One mistyped operator<< lists dozens of candidates.
	keptSystemNotes = 4
	minCutNotes     = 3
)

// A ccFolder folds the messages of gcc, clang and the linker.
type ccFolder struct {
	headerWarnings shownTexts
	repeats        int
}

func startCC(call) compressor { return &ccFolder{headerWarnings: shownTexts{}} }

func isCCLine(text string) bool {
	_, ok := splitCCMessage(text)
	return ok || strings.HasSuffix(text, "'") && strings.Contains(text, ccUndefined)
}

func (c *ccFolder) fold(lines []string, out *sink) {
	parse := func(lines []string) (diagnostic, int) { return c.parse(lines, out) }
	foldRecords(lines, out, takeDiagnostics(parse), takeCCIncludes, takeCCInstantiations, takeUndefinedReferences)
}

func (c *ccFolder) finish(out *sink) {
	if c.repeats > 0 {
		out.put("[header warnings repeated for other source files: " + strconv.Itoa(c.repeats) + "]")
	}
}

// parse reads a message with its notes, which must not be parted from it.
func (c *ccFolder) parse(lines []string, out *sink) (diagnostic, int) {
	d, includers, n := parseCCMessage(lines)
	if n == 0 {
		return d, 0
	}
	notes, taken := parseCCNotes(lines[n:])
	d.excerpt = append(d.excerpt, showCCNotes(notes, out)...)
	if len(includers) > 0 {
		if strings.HasPrefix(d.message, "warning: ") && c.headerWarnings.add(d.location()+d.message+strings.Join(d.excerpt, "\n")) {
			c.repeats++
			return diagnostic{}, n + taken
		}
		d.excerpt = append(d.excerpt, "  included from "+strings.Join(includers, ", "))
	}
	return d, n + taken
}

func parseCCNotes(lines []string) (notes []diagnostic, taken int) {
	for taken < len(lines) {
		note, _, n := parseCCMessage(lines[taken:])
		if n == 0 || !strings.HasPrefix(note.message, "note: ") {
			break
		}
		if taken += n; !strings.HasPrefix(note.message, "note: each undeclared identifier is reported only once") {
			notes = append(notes, note)
		}
	}
	return notes, taken
}

func showCCNotes(notes []diagnostic, out *sink) (lines []string) {
	surplus := -keptSystemNotes
	for _, note := range notes {
		if isSystemHeader(note.file) {
			surplus++
		}
	}
	cut := surplus >= minCutNotes && out.cut(surplus, "compiler notes in system headers")
	system := 0
	var previous []string
	for _, note := range notes {
		if isSystemHeader(note.file) {
			if system++; cut && system > keptSystemNotes {
				continue
			}
		}
		lines = append(lines, "  "+note.location()+": "+note.message)
		if !slices.Equal(note.excerpt, previous) {
			lines, previous = append(lines, note.excerpt...), note.excerpt
		}
	}
	return lines
}

// parseCCMessage reads one message with what introduces it, and its excerpt.
func parseCCMessage(lines []string) (d diagnostic, includers []string, n int) {
	includers, n = parseCCIncludes(lines)
	if n < len(lines) && isCCScope(lines[n]) {
		n++
	}
	if n == len(lines) {
		return d, nil, 0
	}
	d, ok := splitCCMessage(lines[n])
	if !ok {
		return d, nil, 0
	}
	excerpt, taken := parseCCExcerpt(d, lines[n+1:])
	d.excerpt = excerpt
	return d, includers, n + 1 + taken
}

func splitCCMessage(text string) (d diagnostic, ok bool) {
	at := strings.Index(text, ": ")
	if at < 1 || !isDigit(text[at-1]) || !hasAnyPrefix(text[at+2:], "error: ", "warning: ", "note: ", "fatal error: ") {
		return d, false
	}
	if d, ok = splitDiagnostic(text); !ok || !isCSource(d.file) && !isSystemHeader(d.file) {
		return d, false
	}
	// clang finds the C++ library by a long way round from its own folder.
	if strings.HasPrefix(d.file, "/usr/bin/../lib/gcc/") {
		d.file = path.Clean(d.file)
	}
	d.minor = hasAnyPrefix(d.message, "warning: ", "note: ")
	return d, true
}

func isCSource(file string) bool {
	return hasAnySuffix(file, ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp", ".m", ".mm")
}

func isSystemHeader(file string) bool {
	return strings.Contains(file, "/usr/include/") || strings.Contains(file, "/include/c++/") || strings.HasPrefix(file, "/usr/lib/gcc/")
}

// isCCScope reports gcc's name for the function around the next message, which
// its line number makes needless. A template's arguments are news, and stay.
func isCCScope(text string) bool {
	if !strings.HasSuffix(text, ":") {
		return false
	}
	_, scope, _ := strings.Cut(text, ": ")
	return hasAnyPrefix(scope, "In function ", "In member function ", "In static member function ", "In constructor ", "In destructor ",
		"At top level:", "At global scope:") && !strings.Contains(scope, "[with ")
}

// parseCCIncludes reads a chain of includes, and returns the project's places in it.
func parseCCIncludes(lines []string) (places []string, n int) {
	for ; n < len(lines); n++ {
		place, ok := strings.CutPrefix(lines[n], "In file included from ")
		if !ok && n > 0 {
			place, ok = strings.CutPrefix(lines[n], "                 from ")
		}
		if !ok || !hasAnySuffix(place, ",", ":") {
			break
		}
		if !isSystemHeader(place) {
			places = append(places, place[:len(place)-1])
		}
	}
	return places, n
}

func takeCCIncludes(lines []string, out *sink) int {
	places, n := parseCCIncludes(lines)
	if len(places) > 0 {
		out.put("In file included from " + strings.Join(places, ", ") + ":")
	}
	return n
}

// takeCCInstantiations cuts the library's own steps on the way from the project's
// call to the template that failed.
func takeCCInstantiations(lines []string, out *sink) int {
	n := runLength(lines, func(text string) bool {
		place, _, ok := strings.Cut(text, ":   required from ")
		return ok && isSystemHeader(place)
	})
	if n > 0 && (n < 2 || !out.cut(n, "template instantiation steps in system headers")) {
		out.put(lines[:n]...)
	}
	return n
}

// ccMachine reports the flags that make the compiler print source, rules or data.
func ccMachine(c call) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool {
		return arg == "-E" || arg == "-M" || arg == "-MM" || arg == "-" || hasAnyPrefix(arg, "-fdiagnostics-format=", "-print-", "-dump")
	})
}
