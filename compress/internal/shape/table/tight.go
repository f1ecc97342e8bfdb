package table

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// maxTightWidth is the widest row, in characters, that is split into cells.
const maxTightWidth = 2000

// Tight folds tables whose columns may be one space apart, and aligned to either side. A space
// alone does not end a cell there, so the columns are found by the gaps that run through all rows.
// A table in which a cell runs into the next column is left as it is.
type Tight struct {
	IsHeader func(text string) bool
	IsRow    func(text string) bool
	// Names are the columns' names that spaces do not delimit, such as those of two words.
	Names []string

	header string // of the table that may go on after a flush
}

// A span is the characters from start up to end.
type span struct{ start, end int }

// Fold implements [engine.Compressor].
func (t *Tight) Fold(lines []string, out *engine.Sink) { engine.FoldRecords(lines, out, t.Take) }

// Take is the [engine.Taker] for one table.
func (t *Tight) Take(lines []string, out *engine.Sink) int {
	first := 0
	if t.IsHeader(lines[0]) {
		t.header, first = strings.Clone(lines[0]), 1
	}
	if t.header == "" {
		return 0
	}
	n := first + scan.RunLength(lines[first:], t.IsRow)
	rows := splitTight(t.header, t.nameSpans(), lines[first:n])
	// Details below a row, as `ss -i` prints them, would part the later rows from their header.
	hasDetails := strings.HasPrefix(scan.At(lines, n), "\t")
	if rows == nil || hasDetails {
		if n > 0 { // padded rows can be read only against the padded header
			out.Put(t.header)
			out.Put(lines[first:n]...)
		}
		t.header = ""
		return n
	}
	if n < len(lines) {
		t.header = ""
	}
	joined := joinQuoted(rows)
	out.Begin(&engine.Record{Name: "table of " + rows[0][0], Count: len(rows) - 1, Unit: "row"}, joined[0])
	out.Put(joined[1:]...)
	return n
}

// nameSpans returns where the header, which is ASCII, names its columns.
func (t *Tight) nameSpans() (names []span) {
	for at := 0; at < len(t.header); {
		rest := t.header[at:]
		name, _, _ := strings.Cut(rest, " ")
		if i := slices.IndexFunc(t.Names, func(known string) bool { return strings.HasPrefix(rest, known) }); i >= 0 {
			name = t.Names[i]
		}
		if name != "" {
			names = append(names, span{at, at + len(name)})
		}
		at += max(1, len(name))
	}
	return names
}

// splitTight returns the cells of the header and of each row, or nil if a border is in doubt.
func splitTight(header string, names []span, lines []string) [][]string {
	if len(lines) == 0 || len(names) > maxColumns {
		return nil
	}
	inked := make([]bool, len(header)+1)
	for _, text := range lines {
		if len(text) > maxTightWidth || strings.Contains(text, "\t") {
			return nil
		}
		for at, r := range []rune(text) {
			if r != ' ' && at < len(inked) {
				inked[at] = true
			}
		}
	}
	borders := []int{0}
	for i := 1; i < len(names); i++ {
		border, ok := borderIn(span{names[i-1].end, names[i].start}, inked)
		if !ok {
			return nil
		}
		borders = append(borders, border)
	}
	return scan.Map(append([]string{header}, lines...), func(text string) []string { return cutAt(text, borders) })
}

// borderIn returns where the widest strip starts that no row writes on, in the gap between two names.
func borderIn(gap span, inked []bool) (border int, ok bool) {
	// The names may touch, or the cells stand one character to the right of them, as in ss.
	if !slices.Contains(inked[gap.start:gap.end], false) {
		return gap.end, !inked[gap.end-1] || !inked[gap.end]
	}
	widest := 0
	for at := gap.start; at < gap.end; at++ {
		width := scan.RunLength(inked[at:gap.end], func(ink bool) bool { return !ink })
		switch {
		case width > widest:
			border, widest, ok = at, width, true
		case width == widest:
			ok = false
		}
		at += width
	}
	return border, ok
}

func cutAt(text string, borders []int) []string {
	cells := make([]string, len(borders))
	for i := len(borders) - 1; i >= 0; i-- {
		at := runeOffset(text, borders[i])
		text, cells[i] = text[:at], strings.Trim(text[at:], " ")
	}
	return cells
}

// joinQuoted sets cells one space apart. One that is blank or holds a space stands in quotes, so
// that the cells after it keep their columns. The last needs none.
func joinQuoted(rows [][]string) []string {
	last := len(rows[0]) - 1
	holdsQuote := func(row []string) bool { return strings.Contains(strings.Join(row[:last], ""), `"`) }
	if slices.ContainsFunc(rows, holdsQuote) {
		return JoinCells(rows)
	}
	return scan.Map(rows, func(row []string) string {
		cells := append(scan.Map(row[:last], quoteUnlessWord), row[last])
		return strings.TrimRight(strings.Join(cells, " "), " ")
	})
}

func quoteUnlessWord(cell string) string {
	if cell == "" || strings.Contains(cell, " ") {
		return `"` + cell + `"`
	}
	return cell
}
