package history

import (
	"slices"

	"github.com/rtk/rtk/internal/sqlite"
)

// batchRows is about how many rows a batch has: enough to be worth opening
// the database for, and few enough to be read again in a moment.
const batchRows = 500

// A Batch is some of the sessions in a database. It is read and cached like a file of its own.
type Batch struct {
	Sessions []string
	Stamp    uint64 // changes when one of them does
	First    bool   // of its database, so it counts the faults that belong to no session
}

// An Outline is what a database can quickly tell of a session. A session may have several.
type Outline struct {
	Session string
	Parent  string // a session that must be read together with this one, if there is one
	Rows    int64
	Stamp   uint64 // changes when the session does
}

// QueryOutlines returns an outline for each row of the queries. Their columns
// are session, parent and row_count, and any others that show a change.
func QueryOutlines(f File, tables []sqlite.Table, queries ...string) (outlines []Outline, err error) {
	err = sqlite.Read(f.Path, tables, func(db *sqlite.DB) {
		for _, query := range queries {
			for row := range db.Query(query) {
				outlines = append(outlines, Outline{
					row.Text("session"), row.Text("parent"), row.Int("row_count"), Hash(row.Texts()...),
				})
			}
		}
	})
	return outlines, err
}

// Among returns an SQL condition: that a column names one of the sessions which f stands for.
func (f File) Among(column string) string {
	if f.Batch == nil {
		return "true"
	}
	return column + " IN " + sqlite.List(f.Batch.Sessions)
}

// Split returns the files with each database replaced by its batches, newest first.
// A database that cannot be outlined stays whole, so that reading it reports the cause.
func (l Log) Split(files []File) (split []File) {
	if l.Outlines == nil {
		return files
	}
	for _, f := range files {
		batches, err := Cached("batches", f, func() ([]Batch, error) {
			outlines, err := l.Outlines(f)
			return batchesOf(outlines), err
		})
		if err != nil || len(batches) == 0 {
			split = append(split, f)
			continue
		}
		f.Size /= int64(len(batches))
		for _, batch := range slices.Backward(batches) {
			f.Batch = &batch
			split = append(split, f)
		}
	}
	return split
}

// batchesOf keeps each family of sessions together. Whether a batch ends after a family depends
// on that family alone, so one that grows or is deleted leaves the other batches as they were.
func batchesOf(outlines []Outline) (batches []Batch) {
	ended := true
	for _, family := range families(outlines) {
		if ended {
			batches = append(batches, Batch{First: len(batches) == 0})
		}
		batch := &batches[len(batches)-1]
		var rows int64
		for _, o := range family {
			batch.Sessions = append(batch.Sessions, o.Session)
			batch.Stamp += o.Stamp
			rows += o.Rows
		}
		batch.Sessions = slices.Compact(batch.Sessions)
		ended = int64(Hash(family[0].Session)%batchRows) < rows
	}
	return batches
}

// families groups the outlines of sessions that have the same first ancestor, in the order of their appearance.
func families(outlines []Outline) (all [][]Outline) {
	parents, indexes := map[string]string{}, map[string]int{}
	for _, o := range outlines {
		if o.Parent != "" {
			parents[o.Session] = o.Parent
		}
	}
	for _, o := range outlines {
		// Climb to a session whose family is known, or to the top. A circle of parents ends where it began.
		var line []string
		index := len(all)
		for session, more := o.Session, true; more; session, more = parents[session] {
			if known, ok := indexes[session]; ok {
				index = known
				break
			}
			indexes[session] = index
			line = append(line, session)
		}
		for _, session := range line {
			indexes[session] = index
		}
		if index == len(all) {
			all = append(all, nil)
		}
		all[index] = append(all[index], o)
	}
	return all
}
