package sqlite

import (
	"fmt"
	"math"
	"strings"
)

// The ends of a table, from which to scan it.
const (
	First int64 = math.MinInt64
	Last  int64 = math.MaxInt64
)

// A Table is a table of an open database.
type Table struct {
	db      *DB
	name    string
	schema  uint32 // the schema from which the rest was read
	root    uint32
	columns map[string]column
}

// Table looks up a table by name.
func (db *DB) Table(name string) (*Table, error) {
	t := &Table{db: db, name: name}
	if err := db.steadily(t.load); err != nil {
		return nil, err
	}
	return t, nil
}

// Has reports whether the table has a column.
func (t *Table) Has(column string) bool {
	_, ok := t.columns[strings.ToLower(column)]
	return ok
}

// load reads the table's entry in sqlite_schema, whose columns are type, name,
// tbl_name, rootpage and sql.
func (t *Table) load() error {
	t.root = 0
	for from := First; t.db.usable != 0; {
		w := walk{db: t.db, from: from, pages: batchPages}
		if err := w.descend(1, 0); err != nil {
			return err
		}
		for i := range w.cells {
			var entry [5]value
			for j := range entry {
				var err error
				if entry[j], err = t.db.field(&w.cells[i], column{index: j}, true); err != nil {
					return err
				}
			}
			if string(entry[0].text) == "table" && strings.EqualFold(string(entry[1].text), t.name) {
				columns, err := parseColumns(string(entry[4].text))
				if err != nil {
					return fmt.Errorf("table %s: %w", t.name, err)
				}
				t.root, t.columns, t.schema = uint32(entry[3].integer), columns, t.db.schema
				return nil
			}
		}
		if len(w.cells) == 0 || w.cells[len(w.cells)-1].id == Last {
			break
		}
		from = w.cells[len(w.cells)-1].id + 1
	}
	return fmt.Errorf("%w: %s", ErrNoTable, t.name)
}

// cells returns some rows, starting at a rowid. It must be called steadily.
func (t *Table) cells(from int64, back bool, pages int) ([]cell, error) {
	if t.root == 0 || t.schema != t.db.schema || t.db.usable == 0 { // VACUUM moves a table
		if err := t.load(); err != nil {
			return nil, err
		}
	}
	w := walk{db: t.db, from: from, back: back, pages: pages}
	err := w.descend(t.root, 0)
	return w.cells, err
}

// Scan visits the rows whose rowid is at least from, in order, until visit
// returns false. It stops with an error if a value cannot be read.
func (t *Table) Scan(from int64, visit func(*Row) bool) error { return t.scan(from, false, visit) }

// ScanBack is like Scan, for the rows whose rowid is at most from, highest first.
func (t *Table) ScanBack(from int64, visit func(*Row) bool) error { return t.scan(from, true, visit) }

func (t *Table) scan(from int64, back bool, visit func(*Row) bool) error {
	for {
		var cells []cell
		err := t.db.steadily(func() (err error) {
			cells, err = t.cells(from, back, batchPages)
			return err
		})
		if err != nil || len(cells) == 0 {
			return err
		}
		version := t.db.version
		for _, c := range cells {
			row := Row{table: t, cell: c, version: version}
			if !visit(&row) || row.err != nil || back && c.id == First || !back && c.id == Last {
				return row.err
			}
			from = c.id + int64(step(back))
		}
	}
}
