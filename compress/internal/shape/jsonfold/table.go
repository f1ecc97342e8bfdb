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
	// maxColumns is the most values in a row. In a longer one a reader loses count
	// of which key a value has, so each object keeps its keys.
	maxColumns = 8
)

// table writes the objects at the start of items that have the same keys in the
// same order, and returns how many they were, or 0. A row is a JSON array, and an
// object that lacks a key is no row:
//
//	[3 objects, each as a row of its values for: number, author.login; all also have state="OPEN"]
//	[7,"ana"]
func (w *writer) table(items []Value) int {
	if w.inRow || len(items) < minTableRows {
		return 0
	}
	n := scan.RunLength(items, func(item Value) bool { return haveSameKeys(items[0], item) && fitsRow(item) })
	if n < minTableRows {
		return 0
	}
	var constant, varying []tableColumn
	for _, column := range columnsOf(nil, items[:n]) {
		if column.isConstant() {
			constant = append(constant, column)
		} else {
			varying = append(varying, column)
		}
	}
	if len(varying) == 0 && n < minRowlessTable {
		return 0
	}
	keyed := len(varying) > maxColumns
	w.newline()
	start := w.Len()
	w.inRow = true
	w.heading(n, constant, varying, keyed)
	for row := 0; row < n && len(varying) > 0; row++ {
		w.newline()
		w.row(varying, row, keyed)
	}
	w.inRow = false
	w.newline()
	w.sections = append(w.sections, section{start, w.Len(), "a list of " + strconv.Itoa(n) + " objects"})
	return n
}

func (w *writer) heading(rows int, constant, varying []tableColumn, keyed bool) {
	w.WriteString("[" + strconv.Itoa(rows) + " objects")
	lead := "; all also have "
	switch {
	case len(varying) == 0:
		lead = ", all equal, with "
	case keyed:
		w.WriteString(", one a line")
	default:
		names := scan.Map(varying, tableColumn.name)
		w.WriteString(", each as a row of its values for: " + strings.Join(names, ", "))
	}
	for _, column := range constant {
		w.WriteString(lead + column.name() + "=")
		w.value(column.cells[0])
		lead = ", "
	}
	w.WriteByte(']')
}

func (w *writer) row(columns []tableColumn, row int, keyed bool) {
	if keyed {
		line := Value{Kind: Object}
		for _, column := range columns {
			line.set(column.path, column.cells[row])
		}
		w.value(line)
		return
	}
	w.WriteByte('[')
	for i, column := range columns {
		w.separate(i > 0)
		w.value(column.cells[row])
	}
	w.WriteByte(']')
}

// set adds a member at the end of v, inside the objects that path names.
func (v *Value) set(path []string, member Value) {
	if len(path) == 1 {
		v.Keys, v.Items = append(v.Keys, path[0]), append(v.Items, member)
		return
	}
	if len(v.Keys) == 0 || v.Keys[len(v.Keys)-1] != path[0] || v.Items[len(v.Items)-1].Kind != Object {
		v.set(path[:1], Value{Kind: Object})
	}
	v.Items[len(v.Items)-1].set(path[1:], member)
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
	path  []string // the keys that lead to it
	cells []Value
}

func (c tableColumn) name() string { return strings.Join(scan.Map(c.path, columnName), ".") }

// columnsOf splits objects with the same keys into columns, and so too any
// column of objects with the same keys.
func columnsOf(parents []string, rows []Value) []tableColumn {
	columns := make([]tableColumn, 0, len(rows[0].Keys))
	for i, key := range rows[0].Keys {
		path := append(slices.Clip(parents), key)
		column := tableColumn{path, make([]Value, len(rows))}
		alike := true
		for r, row := range rows {
			column.cells[r] = row.Items[i]
			alike = alike && haveSameKeys(rows[0].Items[i], row.Items[i])
		}
		if alike {
			columns = append(columns, columnsOf(path, column.cells)...)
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
