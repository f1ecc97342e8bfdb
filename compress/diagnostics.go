package compress

import (
	"strings"
)

// A diagnostic is one finding of a compiler or linter. A tool's file parses its
// format into these, and takeDiagnostics or writeDiagnostics says them briefly:
//
//	src/cart.ts:3:7: a finding that is alone in its file
//	src/checkout/price.ts:
//	 8:1: one of several findings in a file
//	 9:4: another
//	a message that stood at three places [×3]
//	 at src/cart.ts:5:1, 9:1; src/tax.ts:2:1
type diagnostic struct {
	file    string
	place   string // "line" or "line:column"
	message string // with its severity and its rule's name
	// detail continues the message. Diagnostics are the same only if it is too,
	// so it is said once.
	detail []string
	// excerpt belongs to this place alone, such as its line of source.
	excerpt []string
	// minor marks a warning, which need not outlast the size limit.
	minor bool
	// unheaded keeps the file on the diagnostic's own line, which could not be
	// told from an excerpt with line numbers otherwise.
	unheaded bool
}

// A diagnosticParser reads the diagnostic at the start of lines and returns how
// many lines it had, or 0. A diagnostic without a file stands for lines of
// noise between others, such as blank ones.
type diagnosticParser func(lines []string) (d diagnostic, n int)

const (
	// minHeadingSaving is how many bytes a heading must save. Below that the
	// familiar file:line:column form is worth more.
	minHeadingSaving = 24
	placesLineWidth  = 300
)

// takeDiagnostics folds each unbroken run of diagnostics, so that none moves
// past a line that parse does not know.
func takeDiagnostics(parse diagnosticParser) taker {
	return func(lines []string, out *sink) int {
		var found []diagnostic
		taken := 0
		for taken < len(lines) {
			d, n := parse(lines[taken:])
			if n == 0 {
				break
			}
			if taken += n; d.file != "" {
				found = append(found, d)
			}
		}
		writeDiagnostics(found, out)
		return taken
	}
}

// splitDiagnostic parses "file:line: message" and "file:line:column: message".
// The caller should check the file's extension: logs have this shape too.
func splitDiagnostic(text string) (d diagnostic, ok bool) {
	location, message, ok := strings.Cut(text, ": ")
	if !ok {
		return d, false
	}
	d.message = message
	d.file, d.place, ok = splitLocation(location)
	return d, ok
}

// splitLocation parses "file:line" and "file:line:column".
func splitLocation(location string) (file, place string, ok bool) {
	file = location
	for range 2 {
		if at := strings.LastIndexByte(file, ':'); at > 0 && isNumber(file[at+1:]) {
			file = file[:at]
		}
	}
	if file == location || isNumber(file) || strings.ContainsAny(file, " \t") {
		return "", "", false
	}
	return file, location[len(file)+1:], true
}

// writeDiagnostics says a repeated message once with all its places, and the
// others under their file's name. The first of each keeps its position.
func writeDiagnostics(found []diagnostic, out *sink) {
	singles := make([]diagnostic, 0, len(found))
	for _, same := range groupInOrder(found, diagnostic.wording) {
		if len(same) == 1 || (len(same)-1)*len(same[0].wording()) < minHeadingSaving {
			singles = append(singles, same...)
			continue
		}
		writeByFile(singles, out)
		singles = singles[:0]
		writeRepeated(same, out)
	}
	writeByFile(singles, out)
}

func (d diagnostic) wording() string { return d.message + "\n" + strings.Join(d.detail, "\n") }

func (d diagnostic) fileName() string { return d.file }

func (d diagnostic) location() string { return d.file + ":" + d.place }

func (d diagnostic) mark() mark {
	if d.minor {
		return folded
	}
	return vital
}

func writeByFile(found []diagnostic, out *sink) {
	for _, inFile := range groupInOrder(found, diagnostic.fileName) {
		prefix := inFile[0].file + ":"
		if !inFile[0].unheaded && (len(inFile)-1)*len(prefix) >= minHeadingSaving {
			out.alert(prefix)
			prefix = " "
		}
		for _, d := range inFile {
			out.add(d.mark(), []string{prefix + d.place + ": " + d.message})
			out.add(d.mark(), d.excerpt)
			out.add(d.mark(), d.detail)
		}
	}
}

func writeRepeated(same []diagnostic, out *sink) {
	lines := []string{same[0].message + times(len(same))}
	bare := make([]diagnostic, 0, len(same))
	for _, d := range same {
		if len(d.excerpt) == 0 {
			bare = append(bare, d)
		} else {
			lines = append(append(lines, " at "+d.location()), d.excerpt...)
		}
	}
	lines = append(lines, listPlaces(bare)...)
	out.add(same[0].mark(), append(lines, same[0].detail...))
}

// listPlaces names each file once a line, so that any line can stand alone.
func listPlaces(found []diagnostic) (lines []string) {
	var b strings.Builder
	for _, inFile := range groupInOrder(found, diagnostic.fileName) {
		for i, d := range inFile {
			switch {
			case b.Len() == 0:
				b.WriteString(" at " + d.location())
			case i == 0:
				b.WriteString("; " + d.location())
			case !strings.Contains(d.place, ":"): // a bare number could be read as a column
				b.WriteString(", line " + d.place)
			default:
				b.WriteString(", " + d.place)
			}
			if b.Len() >= placesLineWidth {
				lines = append(lines, b.String())
				b.Reset()
			}
		}
	}
	if b.Len() > 0 {
		lines = append(lines, b.String())
	}
	return lines
}

// groupInOrder gathers the items that share a key, in order of first appearance.
func groupInOrder[T any](items []T, key func(T) string) (groups [][]T) {
	if len(items) == 0 {
		return nil
	}
	index := map[string]int{}
	groupOf := make([]int, len(items))
	var sizes []int
	for at, item := range items {
		k := key(item)
		i, seen := index[k]
		if !seen {
			i, index[k] = len(sizes), len(sizes)
			sizes = append(sizes, 0)
		}
		groupOf[at] = i
		sizes[i]++
	}
	// The groups share one array, since growing each would copy every item many times.
	free := make([]T, len(items))
	groups = make([][]T, len(sizes))
	for i, size := range sizes {
		groups[i], free = free[:0:size], free[size:]
	}
	for at, item := range items {
		groups[groupOf[at]] = append(groups[groupOf[at]], item)
	}
	return groups
}
