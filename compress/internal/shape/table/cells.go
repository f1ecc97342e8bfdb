package table

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// removeSharedColumns takes out the columns, after the first, that have one
// costly value in every row below the header, and returns them as NAME=value.
func removeSharedColumns(rows [][]string) string {
	var shared []string
	for col := len(rows[0]) - 1; col > 0 && len(rows) > minSharedRows && len(rows[0]) > 2; col-- {
		value := rows[1][col]
		differs := func(row []string) bool { return row[col] != value }
		cheap := scan.EstimateTokens(value)*(len(rows)-2) < minSharedTokens
		// A count is read against its neighbours, as READY is against DESIRED.
		if cheap || scan.IsNumber(value) || slices.ContainsFunc(rows[1:], differs) {
			continue
		}
		shared = append(shared, rows[0][col]+"="+value)
		for i := range rows {
			rows[i] = slices.Delete(rows[i], col, col+1)
		}
	}
	slices.Reverse(shared)
	return strings.Join(shared, ", ")
}

// JoinCells sets cells one space apart, which costs no token, and quotes those
// that are empty or hold a space. Where that would be many, or quotes could be
// misread, bars part the cells instead.
func JoinCells(rows [][]string) []string {
	needsQuotes := func(row []string, i int) bool {
		return row[i] == "" || i+1 < len(row) && strings.Contains(row[i], " ")
	}
	quoted, cells, hasBar, mayQuote := 0, 0, false, true
	for _, row := range rows {
		for i, cell := range row {
			cells++
			hasBar = hasBar || strings.Contains(cell, "|")
			mayQuote = mayQuote && (i+1 == len(row) || !strings.Contains(cell, `"`))
			if needsQuotes(row, i) {
				quoted++
			}
		}
	}
	separator := " | "
	switch {
	case mayQuote && quoted*3 < cells:
		separator = " "
	case hasBar:
		separator = "\t"
	}
	lines := make([]string, len(rows))
	for r, row := range rows {
		row = slices.Clone(row)
		for i := range row {
			if separator == " " && needsQuotes(row, i) {
				row[i] = `"` + row[i] + `"`
			}
		}
		lines[r] = strings.TrimRight(strings.Join(row, separator), " ")
	}
	return lines
}

// SqueezeFields leaves one space between the fields at the start of text, until
// stop accepts the rest. It suits tables with no empty cell and no space in one.
func SqueezeFields(text string, stop func(fields int, rest string) bool) string {
	var b strings.Builder
	text = strings.TrimLeft(text, " ")
	for n := 0; text != "" && !stop(n, text); n++ {
		field, rest, _ := strings.Cut(text, " ")
		b.WriteString(field)
		text = strings.TrimLeft(rest, " ")
		if text != "" {
			b.WriteByte(' ')
		}
	}
	return b.String() + text
}
