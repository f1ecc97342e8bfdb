package git

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A hunkSize counts a hunk's lines in each old file (a merge has several) and,
// last, in the new one.
type hunkSize []int

// A hunk is the part of one hunk that a run of lines holds.
type hunk struct {
	header  string // empty if an earlier run had it
	starts  []int  // the first line in each file, in the order of size
	size    hunkSize
	section string // what follows the header's second "@@"
	body    []string
	whole   bool // the header and every line that it counts are here
}

// parseHunkHeader reads "@@ -1,7 +1,8 @@ func f()", and a merge's "@@@" form.
func parseHunkHeader(text string) (h hunk, ok bool) {
	if !strings.HasPrefix(text, "@@") {
		return h, false
	}
	fence, rest, _ := strings.Cut(text, " ")
	ranges, section, ok := strings.Cut(rest, " "+fence)
	if !ok || strings.Trim(fence, "@") != "" {
		return h, false
	}
	for field := range strings.SplitSeq(ranges, " ") {
		first, count, counted := strings.Cut(strings.TrimLeft(field, "+-"), ",")
		if !counted {
			count = "1"
		}
		start, startErr := strconv.Atoi(first)
		n, countErr := strconv.Atoi(count)
		if startErr != nil || countErr != nil || n < 0 {
			return h, false
		}
		h.starts, h.size = append(h.starts, start), append(h.size, n)
	}
	h.header, h.section = text, section
	return h, len(h.size) == len(fence)
}

func (s hunkSize) done() bool { return !slices.ContainsFunc(s, func(n int) bool { return n > 0 }) }

// count takes a line off s, or reports that the hunk has no room for it.
func (s hunkSize) count(text string) bool {
	parents := len(s) - 1
	switch {
	case parents < 1:
		return false
	case strings.HasPrefix(text, `\ `): // No newline at end of file
		return true
	case text == "": // context, with diff.suppressBlankEmpty
		text = strings.Repeat(" ", parents)
	case len(text) < parents:
		return false
	}
	signs := text[:parents]
	removed := strings.IndexByte(signs, '-') >= 0
	holds := func(file int) bool {
		if file == parents {
			return !removed
		}
		return signs[file] == '-' || signs[file] == ' ' && !removed
	}
	for file, n := range s {
		badSign := file < parents && strings.IndexByte(" +-", signs[file]) < 0
		if badSign || n == 0 && holds(file) {
			return false
		}
	}
	for file := range s {
		if holds(file) {
			s[file]--
		}
	}
	return true
}

// takeHunks folds the hunks at the start of lines. Their counts say where they
// end, so a removed "-- x" is never taken for a header.
func (d *differ) takeHunks(lines []string, out *engine.Sink) int {
	var hunks []hunk
	n := 0
	for n < len(lines) {
		h, headed := parseHunkHeader(lines[n])
		if headed {
			d.left = slices.Clone(h.size)
			n++
		}
		length := scan.RunLength(lines[n:], d.left.count)
		if !headed && length == 0 {
			break
		}
		h.body, h.whole = lines[n:n+length], headed && d.left.done()
		n += length
		// A hunk that breaks off has lost lines to head or grep, so what follows
		// may belong to any file.
		if !d.left.done() && n < len(lines) {
			d.generated = false
		}
		hunks = append(hunks, h)
	}
	if n > 0 {
		d.writeHunks(hunks, out)
	}
	return n
}

func (d *differ) writeHunks(hunks []hunk, out *engine.Sink) {
	parent := cmp.Or(d.fileRecord, d.commitRecord)
	if d.fileRecord != nil {
		for _, h := range hunks {
			d.fileRecord.Count += scan.CountMatching(h.body, h.isChanged)
		}
	}
	out.Within(parent)
	if d.generated && cutGenerated(hunks, out) {
		d.hunkRecord = parent
		return
	}
	for _, h := range hunks {
		for _, part := range d.tighten(h, out) {
			if part.header != "" {
				d.hunkRecord = &engine.Record{Parent: parent}
				out.Begin(d.hunkRecord, part.header)
			}
			out.Within(d.hunkRecord)
			d.quoteBody(part.body, out)
		}
	}
}

// isChanged reports a line of h that is added or removed. A merge's lines have a column for each parent.
func (h hunk) isChanged(text string) bool {
	columns := max(1, len(h.size)-1)
	return strings.ContainsAny(text[:min(columns, len(text))], "+-")
}

// tighten splits a hunk into parts that have one line of context. git's header is
// not true of a part, so each has one in plain words.
func (d *differ) tighten(h hunk, out *engine.Sink) []hunk {
	if d.call.Level != engine.Tight || !h.whole || len(h.size) != 2 || slices.Contains(h.size, 0) {
		return []hunk{h}
	}
	changed := func(i int) bool { return h.isChanged(scan.At(h.body, i)) }
	var parts []hunk
	left, dropped, keeping := slices.Clone(h.size), 0, false
	for i, text := range h.body {
		keep := changed(i-1) || changed(i) || changed(i+1)
		if strings.HasPrefix(text, `\`) {
			keep = keeping
		}
		if keep && !keeping {
			oldLine, newLine := h.starts[0]+h.size[0]-left[0], h.starts[1]+h.size[1]-left[1]
			part := hunk{header: fmt.Sprintf("[from old line %d, new line %d]", oldLine, newLine)}
			if len(parts) == 0 { // further down, another section may have begun
				part.header += h.section
			}
			parts = append(parts, part)
		}
		keeping = keep
		if keep {
			parts[len(parts)-1].body = append(parts[len(parts)-1].body, text)
		} else {
			dropped++
		}
		left.count(text)
	}
	if dropped == 0 || len(parts) == 0 || !out.Cut(dropped, "lines of diff context") {
		return []hunk{h}
	}
	return parts
}
