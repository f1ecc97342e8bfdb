package sqlite

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// MaxValue is the size in bytes of the longest value that is read. [Row.Len]
// lets a caller pass over a longer one.
const MaxValue = 16 << 20

// A Row gives a row's values by column name, reading only those asked for. It
// is valid during its visit. NULL, a column that the table lacks and a value of
// a row deleted meanwhile all read as zero.
type Row struct {
	table   *Table
	cell    cell
	version int // of the database, when cell was read
	err     error
}

type kind int

const (
	null kind = iota
	integer
	float
	text // or a blob
)

type value struct {
	kind    kind
	integer int64
	float   float64
	text    []byte
	length  int64
}

// ID returns the rowid.
func (r *Row) ID() int64 { return r.cell.id }

// Size returns the bytes that the row takes, without reading them.
func (r *Row) Size() int64 { return r.cell.size }

// Err returns the error that will end the scan, if a value could not be read.
func (r *Row) Err() error { return r.err }

// Len returns the bytes in a text or blob, without reading them.
func (r *Row) Len(column string) int64 { return r.value(column, false).length }

// Text returns a text or blob, or a number in decimal.
func (r *Row) Text(column string) string {
	switch v := r.value(column, true); v.kind {
	case integer:
		return strconv.FormatInt(v.integer, 10)
	case float:
		return strconv.FormatFloat(v.float, 'f', -1, 64)
	default:
		return string(v.text)
	}
}

// Int returns a number without its fraction, and 0 for anything else.
func (r *Row) Int(column string) int64 {
	v := r.value(column, false)
	return v.integer + int64(v.float)
}

// Float returns a number, and 0 for anything else.
func (r *Row) Float(column string) float64 {
	v := r.value(column, false)
	return v.float + float64(v.integer)
}

func (r *Row) value(name string, withText bool) (v value) {
	col, ok := r.table.columns[strings.ToLower(name)]
	db := r.table.db
	switch {
	case !ok || r.err != nil:
		return v
	case col.rowid:
		return value{kind: integer, integer: r.cell.id}
	}
	// What the leaf page held has been checked already.
	if v, err := db.field(&cell{size: int64(len(r.cell.local)), local: r.cell.local}, col, withText); err == nil {
		return v
	}
	r.err = db.steadily(func() (err error) {
		if v = (value{}); r.version != db.version { // its overflow pages may have been reused
			cells, err := r.table.cells(r.cell.id, false, 0)
			if err != nil || len(cells) == 0 || cells[0].id != r.cell.id {
				return err
			}
			r.cell, r.version = cells[0], db.version
		}
		v, err = db.field(&r.cell, col, withText)
		return err
	})
	if r.err != nil {
		return value{}
	}
	return v
}

// field finds a column in a record: a header with each value's type, then the values.
func (db *DB) field(c *cell, col column, withText bool) (value, error) {
	const maxHeader = 9 * 32768 // a varint for the most columns that SQLite allows
	offset, n := varint(c.local)
	if n == 0 || offset > maxHeader {
		return value{}, corrupt("a bad record")
	}
	types, err := db.slice(c, int64(n), offset-int64(n))
	if err != nil {
		return value{}, err
	}
	for i := 0; len(types) > 0; i++ {
		serial, n := varint(types)
		size := serialSize(serial)
		if n == 0 || size < 0 || size > math.MaxInt32 {
			return value{}, corrupt("a bad record")
		}
		if i == col.index {
			return db.decode(c, serial, offset, withText)
		}
		types, offset = types[n:], offset+size
	}
	return col.fallback, nil // the row is older than the column
}

// serialSize returns the bytes in a value of a type, or -1 if there is no such type.
func serialSize(serial int64) int64 {
	switch {
	case serial >= 12:
		return (serial - 12) / 2
	case serial < 0 || serial > 9:
		return -1
	}
	return [...]int64{0, 1, 2, 3, 4, 6, 8, 8, 0, 0}[serial]
}

func (db *DB) decode(c *cell, serial, offset int64, withText bool) (value, error) {
	size := serialSize(serial)
	switch {
	case serial == 0:
		return value{}, nil
	case serial == 8 || serial == 9:
		return value{kind: integer, integer: serial - 8}, nil
	case serial >= 12 && (!withText || size == 0):
		return value{kind: text, length: size}, nil
	case size > MaxValue:
		return value{}, fmt.Errorf("a value of %d bytes is over the limit of %d", size, MaxValue)
	}
	b, err := db.slice(c, offset, size)
	if err != nil || serial >= 12 {
		return value{kind: text, text: b, length: size}, err
	}
	n := int64(int8(b[0]))
	for _, next := range b[1:] {
		n = n<<8 | int64(next)
	}
	if serial == 7 {
		return value{kind: float, float: math.Float64frombits(uint64(n))}, nil
	}
	return value{kind: integer, integer: n}, nil
}
