package jsonfold

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// minTableRows is the fewest objects whose keys are worth a heading.
	minTableRows = 3
	// minRowlessTable is the fewest equal objects that a heading alone stands for.
	// A few may be the answers of as many commands, and read best as they came.
	minRowlessTable = 8
)

// table writes the objects at the start of items that have the same keys in the
// same order, and returns how many they were, or 0. A cell is a JSON value, and
// an object that lacks a key is no row, so nothing can be misread:
//
//	(3 objects, all with state="OPEN"; columns: number,author.login)
//	7,"ana"
func (w *writer) table(items []Value) int {
	if w.inRow || len(items) < minTableRows {
		return 0
	}
	n := scan.RunLength(items, func(item Value) bool { return haveSameKeys(items[0], item) && fitsRow(item) })
	if n < minTableRows {
		return 0
	}
	var constant, varying []tableColumn
	for _, column := range columnsOf("", items[:n]) {
		if column.isConstant() {
			constant = append(constant, column)
		} else {
			varying = append(varying, column)
		}
	}
	if len(varying) == 0 && n < minRowlessTable {
		return 0
	}
	w.newline()
	w.inRow = true
	w.heading(n, constant, varying)
	for row := range n {
		w.newline()
		for i, column := range varying {
			w.separate(i > 0)
			w.value(column.cells[row])
		}
	}
	w.inRow = false
	w.newline()
	return n
}

func (w *writer) heading(rows int, constant, varying []tableColumn) {
	w.WriteString("(" + strconv.Itoa(rows) + " objects")
	lead := ", all with "
	for _, column := range constant {
		w.WriteString(lead + column.name + "=")
		w.value(column.cells[0])
		lead = " "
	}
	lead = "; columns: "
	for _, column := range varying {
		w.WriteString(lead + column.name)
		lead = ","
	}
	w.WriteByte(')')
}

func haveSameKeys(a, b Value) bool { return len(a.Keys) > 0 && slices.Equal(a.Keys, b.Keys) }

// fitsRow reports a value that would gain nothing from lines of its own.
func fitsRow(v Value) bool {
	if v.Kind == Literal {
		return !isMostlyEscapes(v.Raw)
	}
	if v.Kind == Array && len(v.Items) >= minTableRows && haveSameKeys(v.Items[0], v.Items[1]) {
		return false
	}
	return !slices.ContainsFunc(v.Items, func(item Value) bool { return !fitsRow(item) })
}

type tableColumn struct {
	name  string
	cells []Value
}

// columnsOf splits objects with the same keys into columns, and so too any
// column of objects with the same keys.
func columnsOf(prefix string, rows []Value) (columns []tableColumn) {
	for i, key := range rows[0].Keys {
		column := tableColumn{prefix + columnName(key), make([]Value, len(rows))}
		alike := true
		for r, row := range rows {
			column.cells[r] = row.Items[i]
			alike = alike && haveSameKeys(rows[0].Items[i], row.Items[i])
		}
		if alike {
			columns = append(columns, columnsOf(column.name+".", column.cells)...)
		} else {
			columns = append(columns, column)
		}
	}
	return columns
}

// columnName quotes a key that could be taken for a path or for two keys.
func columnName(key string) string {
	isOdd := func(r rune) bool { return r > 'z' || r == '.' || !scan.IsNameByte(byte(r)) }
	if key == "" || strings.ContainsFunc(key, isOdd) {
		return `"` + key + `"`
	}
	return key
}

func (c tableColumn) isConstant() bool {
	return !slices.ContainsFunc(c.cells[1:], func(cell Value) bool { return !cell.equal(c.cells[0]) })
}
