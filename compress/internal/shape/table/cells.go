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

// JoinCells sets cells one space apart, which costs no token, if each is one
// word. Otherwise bars part them, or tabs if a cell holds a bar.
func JoinCells(rows [][]string) []string {
	cells := slices.Concat(rows...)
	separator := " | "
	switch {
	case !slices.ContainsFunc(cells, func(cell string) bool { return cell == "" || strings.Contains(cell, " ") }):
		separator = " "
	case slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "|") }):
		separator = "\t"
	}
	return scan.Map(rows, func(row []string) string { return strings.TrimRight(strings.Join(row, separator), " ") })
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
