package transcript

import (
	"fmt"
	"strings"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/sqlite"
)

// messageOutlines reads no message, only an index of them. That shows every change that Hermes makes:
// it adds rows, deletes them and marks them inactive, and to edit a conversation it inserts new ones.
const messageOutlines = `SELECT session_id AS session, NULL AS parent, count(*) AS row_count,
	max(rowid), sum(rowid * active) FROM messages GROUP BY session_id`

func (s sources) outlines(f history.File) ([]history.Outline, error) {
	sessions := `SELECT id AS session, parent_session_id AS parent, 0 AS row_count, row_size, ` +
		strings.Join(sessionsTable.Columns, ", ") + ` FROM sessions ORDER BY rowid`
	outlines, err := history.QueryOutlines(f, tables, sessions, messageOutlines)
	offers, skipped := s.offers()
	shared := history.Hash(s.persona(), fmt.Sprint(skipped))
	for i, o := range outlines {
		outlines[i].Stamp = history.Hash(fmt.Sprint(o.Stamp, shared, len(offers[o.Session])))
	}
	return outlines, err
}

// tablesOf returns the tables with only the sessions that f stands for.
func tablesOf(f history.File) []sqlite.Table {
	if f.Batch == nil {
		return tables
	}
	messages, sessions := messagesTable, sessionsTable
	// By way of rowid, the rows come in their order, and need not be held in memory to be sorted.
	messages.Where = "rowid IN (SELECT rowid FROM main.messages WHERE " + f.Among("session_id") + ")"
	sessions.Where = f.Among("id")
	return []sqlite.Table{messages, sessions, promptsTable}
}
