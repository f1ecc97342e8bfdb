// Package table takes the padding and the frames off tables.
package table

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	minSharedRows   = 4  // the fewest rows for which a column of one value is said once
	minSharedTokens = 12 // what saying it once must save
	minPairRows     = 3  // the fewest rows below a header of two columns
	maxColumns      = 40 // a wider table is left as it is
)

// Padded folds tables whose columns are left-aligned and at least two
// spaces apart, as Go's tabwriter and most command lines print them.
type Padded struct {
	Headless bool // rows may come without their header, as behind tail or grep

	// If the last table lost columns, rows of it that come later need the full header.
	shortened string
	starts    []int
}

// Fold implements [engine.Compressor].
func (p *Padded) Fold(lines []string, out *engine.Sink) { engine.FoldRecords(lines, out, p.Take) }

// Take is the [engine.Taker] for one table.
func (p *Padded) Take(lines []string, out *engine.Sink) int {
	if isHeader(lines[0]) {
		p.shortened = ""
		return p.takeTable(lines, out)
	}
	if p.shortened != "" && splitRow(lines[0], p.starts) != nil {
		out.Put(p.shortened)
		p.shortened = ""
	}
	if p.Headless {
		return takeHeadlessRows(lines, out)
	}
	return 0
}

func (p *Padded) takeTable(lines []string, out *engine.Sink) int {
	starts := CellStarts(lines[0])
	rows := AlignedRows(lines, starts)
	// A row that does not fit can be read only against the padded header.
	next := scan.At(lines, len(rows))
	misfit := len(CellStarts(next)) > 2 && !isHeader(next)
	if len(starts) == 2 {
		misfit = misfitsPair(rows, next)
	}
	if len(rows) < 2 || misfit {
		n := 1 + scan.RunLength(lines[1:], func(text string) bool { return len(CellStarts(text)) > 1 })
		out.Pass(lines[:n]...)
		return n
	}
	shared := removeSharedColumns(rows)
	var heading []string
	if shared != "" {
		heading = append(heading, "[all "+strconv.Itoa(len(rows)-1)+" rows below also have "+shared+"]")
		p.shortened, p.starts = lines[0], starts
	}
	joined := JoinCells(rows)
	table := &engine.Record{Name: "table of " + rows[0][0], Count: len(rows) - 1, Unit: "row"}
	out.Begin(table, append(heading, joined[0])...)
	out.Put(joined[1:]...)
	return len(rows)
}

// misfitsPair reports a table of two columns that is better left as it is. Two words in capitals
// may be no header, so it takes more rows to tell, and an indented line may have a blank first cell.
func misfitsPair(rows [][]string, next string) bool {
	return len(rows) <= minPairRows || !isHeader(next) && (scan.IndentOf(next) > 0 || len(CellStarts(next)) > 1)
}

// takeHeadlessRows takes the columns from the fullest row in sight.
func takeHeadlessRows(lines []string, out *engine.Sink) int {
	starts := CellStarts(lines[0])
	if len(starts) < 3 || starts[0] > 0 {
		return 0
	}
	for _, text := range lines[1:min(len(lines), 20)] {
		if fuller := CellStarts(text); len(fuller) > len(starts) && splitRow(lines[0], fuller) != nil {
			starts = fuller
		}
	}
	rows := AlignedRows(lines, starts)
	if len(rows) < 2 {
		return 0
	}
	out.Put(JoinCells(rows)...)
	return len(rows)
}

// isHeader reports a line of two or more column names in capitals.
func isHeader(text string) bool {
	if text == "" || text[0] < 'A' || text[0] > 'Z' {
		return false
	}
	return strings.Trim(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ -_()/%.") == "" && len(CellStarts(text)) >= 2
}

// CellStarts returns the character positions at which text follows a gap.
func CellStarts(text string) (starts []int) {
	at, gap := 0, 2
	for _, r := range text {
		if r == ' ' {
			gap++
		} else {
			if gap >= 2 {
				starts = append(starts, at)
			}
			gap = 0
		}
		at++
		if len(starts) > maxColumns {
			return nil
		}
	}
	return starts
}

// AlignedRows splits the lines at the start that fit the columns, up to the next header.
func AlignedRows(lines []string, starts []int) (rows [][]string) {
	for i, text := range lines {
		cells := splitRow(text, starts)
		if cells == nil {
			cells = splitRow(text, ownStarts(text, starts))
		}
		// Two cells in capitals that fit the columns are a row.
		nextHeader := i > 0 && isHeader(text) && len(CellStarts(text)) > 2
		if cells == nil || nextHeader {
			break
		}
		rows = append(rows, append(cells, make([]string, len(starts)-len(cells))...))
	}
	return rows
}

// ownStarts returns where the cells of a row start, if some are right-aligned:
// each still lies in its column, and only the last may be missing.
func ownStarts(text string, starts []int) []int {
	own := CellStarts(text)
	if len(own) < max(3, len(starts)-1) || len(own) > len(starts) || own[0] != starts[0] {
		return nil
	}
	for i, at := range own {
		if at < starts[i] || i+1 < len(starts) && at >= starts[i+1] {
			return nil
		}
	}
	if last := len(own); last < len(starts) && utf8.RuneCountInString(strings.TrimRight(text, " ")) > starts[last] {
		return nil
	}
	return own
}

// splitRow returns the cells of text, or nil unless each starts at its column
// and at least two are filled.
func splitRow(text string, starts []int) []string {
	if len(starts) < 2 || scan.IndentOf(text) != starts[0] || strings.Contains(text, "\t") {
		return nil
	}
	text = text[starts[0]:]
	cells, filled := make([]string, len(starts)), 0
	for i := range starts {
		end := len(text)
		if i+1 < len(starts) {
			end = runeOffset(text, starts[i+1]-starts[i])
		}
		cell := strings.TrimRight(text[:end], " ")
		runsOn := end < len(text) && end-len(cell) < 2
		holdsTwo := i+1 < len(starts) && strings.Contains(cell, "  ")
		if runsOn || holdsTwo || strings.HasPrefix(cell, " ") {
			return nil
		}
		if cell != "" {
			filled++
		}
		cells[i], text = cell, text[end:]
	}
	if filled < 2 {
		return nil
	}
	return cells
}

// runeOffset returns where character n of s starts, or len(s).
func runeOffset(s string, n int) int {
	for at := range s {
		if n == 0 {
			return at
		}
		n--
	}
	return len(s)
}
