// Package sqlite queries a database that belongs to an agent, also while the agent writes it. It changes no data,
// never makes a writer wait for a query, and leaves no file beside the database.
package sqlite

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/ncruces/go-sqlite3"
)

// maxValue is the size in bytes of the longest value that is read.
const maxValue = 16 << 20

var errChanged = errors.New("the database changed while it was read")

// A Table names what queries may use of a table, besides rowid. Agents add tables and columns from version to
// version, so a table that the database lacks reads as empty, and a column as NULL.
type Table struct {
	Name    string
	Columns []string
	Long    []string // columns of any size; a value over 16 MiB reads as empty, and counts in [DB.Skipped]
	Where   string   // if set, queries see only the rows that meet this condition
}

// List returns texts as a list in SQL, for the operator IN.
func List(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = sqlite3.Quote(text)
	}
	return "(" + strings.Join(quoted, ", ") + ")"
}

// A DB is one snapshot of a database, for use by one goroutine at a time.
type DB struct {
	Skipped int // how often a value was asked for that is too long

	conn *sqlite3.Conn
	err  error
}

// Read opens the database at path and calls read. It returns the first error of any query.
func Read(path string, tables []Table, read func(*DB)) error {
	path, before, err := locate(path)
	if err != nil {
		return err
	}
	db, shared := begin(path)
	if errors.Is(db.err, sqlite3.CANTOPEN) { // the agent may have just closed the database, and removed its log
		_ = db.conn.Close()
		db, shared = begin(path)
	}
	defer db.conn.Close()
	for _, table := range tables {
		db.declare(table)
	}
	read(db)
	if !shared && changedSince(path, before) {
		return errChanged
	}
	return db.err
}

// begin starts a transaction. Its first read fixes the snapshot.
func begin(path string) (db *DB, shared bool) {
	db = new(DB)
	db.conn, shared, db.err = connect(path)
	db.exec("PRAGMA temp_store = memory; BEGIN; SELECT count(*) FROM sqlite_schema")
	return db, shared
}

func changedSince(path string, before os.FileInfo) bool {
	now, err := os.Stat(path)
	return err != nil || now.Size() != before.Size() || !now.ModTime().Equal(before.ModTime())
}

func (db *DB) exec(sql string) {
	if db.err == nil {
		db.err = db.conn.Exec(sql)
	}
}

// declare puts a view in front of a table, in memory. The view has an empty blob in place of a value that is too
// long, and a column row_size for [DB.TailStart].
func (db *DB) declare(t Table) {
	present := map[string]bool{}
	for row := range db.Query("SELECT lower(name) AS name FROM pragma_table_info(?, 'main')", t.Name) {
		present[row.Text("name")] = true
	}
	var values []string
	size := "0"
	for _, column := range slices.Concat(t.Columns, t.Long) {
		value := "NULL"
		if present[column] {
			value = column
			size += fmt.Sprintf(" + ifnull(octet_length(%s), 0)", column)
		}
		if slices.Contains(t.Long, column) {
			value = fmt.Sprintf("iif(octet_length(%s) > %d, x'', %[1]s)", value, maxValue)
		}
		values = append(values, value+" AS "+column)
	}
	source := "main." + t.Name
	if t.Where != "" {
		source += " WHERE " + t.Where
	}
	if len(present) == 0 {
		source = "(SELECT 0 AS rowid WHERE false)"
	}
	db.exec(fmt.Sprintf("CREATE TEMP VIEW %s AS SELECT rowid AS rowid, %s AS row_size, %s FROM %s",
		t.Name, size, strings.Join(values, ", "), source))
}

// Query returns the rows of a query, whose arguments are of type string or int64. After an error there are no more.
func (db *DB) Query(sql string, args ...any) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		if db.err == nil {
			err := db.query(sql, args, yield)
			db.err = cmp.Or(db.err, err)
		}
	}
}

func (db *DB) query(sql string, args []any, yield func(Row) bool) error {
	stmt, _, err := db.conn.Prepare(sql)
	if err != nil {
		return err
	}
	defer stmt.Close()
	for i, arg := range args {
		if text, ok := arg.(string); ok {
			err = stmt.BindText(i+1, text)
		} else {
			err = stmt.BindInt64(i+1, arg.(int64))
		}
		if err != nil {
			return err
		}
	}
	row := Row{db: db, stmt: stmt}
	for i := range stmt.ColumnCount() {
		row.columns = append(row.columns, stmt.ColumnName(i))
	}
	for stmt.Step() {
		if !yield(row) {
			break
		}
	}
	return stmt.Err()
}

// TailStart returns the rowid from which on a table holds about size bytes. A size of 0 asks for all of it.
func (db *DB) TailStart(table string, size int64) int64 {
	if size > 0 {
		for row := range db.Query("SELECT rowid, row_size FROM " + table + " ORDER BY rowid DESC") {
			size -= row.Int("row_size")
			if size <= 0 {
				return row.Int("rowid")
			}
		}
	}
	return math.MinInt64
}

// A Row gives the values of a query's current row by name. NULL reads as zero.
type Row struct {
	db      *DB
	stmt    *sqlite3.Stmt
	columns []string
}

func (r Row) index(column string) int {
	i := slices.Index(r.columns, column)
	if i < 0 {
		panic("sqlite: the query has no column " + column)
	}
	return i
}

// Text returns a value as text.
func (r Row) Text(column string) string {
	i := r.index(column)
	isBlob := r.stmt.ColumnType(i) == sqlite3.BLOB
	text := r.stmt.ColumnText(i)
	if isBlob && text == "" {
		r.db.Skipped++
	}
	return text
}

// Texts returns all the values as text.
func (r Row) Texts() []string {
	texts := make([]string, len(r.columns))
	for i := range texts {
		texts[i] = r.stmt.ColumnText(i)
	}
	return texts
}

// Int returns a number without its fraction.
func (r Row) Int(column string) int64 { return r.stmt.ColumnInt64(r.index(column)) }

// Float returns a number.
func (r Row) Float(column string) float64 { return r.stmt.ColumnFloat(r.index(column)) }
