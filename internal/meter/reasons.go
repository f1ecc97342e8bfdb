package meter

import (
	"cmp"
	"slices"
)

// RunsRTK is a hook's reason for a line that runs rtk itself. It is not
// counted, because that run records what became of the output.
const RunsRTK = "runs-rtk"

// A Cause is a reason for leaving calls alone, and whose calls they were.
type Cause struct {
	Key
	Reason string `json:"reason"`
}

// A ReasonRow counts the calls that were left alone for one cause.
type ReasonRow struct {
	Cause
	Calls int64 `json:"calls"`
}

// Reasons sums the calls that were left alone, commonest first. Of each call's
// key, only what keep returns tells rows apart. With nil, only the reason does.
func (r Report) Reasons(keep func(Cause) Key) []ReasonRow {
	sums := map[Cause]int64{}
	for _, row := range r.leftAlone {
		cause := Cause{Reason: row.Reason}
		if keep != nil {
			cause.Key = keep(row.Cause)
		}
		sums[cause] += row.Calls
	}
	var rows []ReasonRow
	for cause, calls := range sums {
		rows = append(rows, ReasonRow{cause, calls})
	}
	slices.SortFunc(rows, func(a, b ReasonRow) int {
		return cmp.Or(
			cmp.Compare(b.Calls, a.Calls), cmp.Compare(a.Reason, b.Reason), cmp.Compare(a.Command, b.Command),
			cmp.Compare(a.Compressor, b.Compressor), cmp.Compare(a.Agent, b.Agent), cmp.Compare(a.Project, b.Project),
		)
	})
	return rows
}

// A reasonTally counts a day's reasons. Of the hooks that see one call, the last has the say.
type reasonTally struct {
	rows    []ReasonRow
	index   map[Cause]int
	counted map[callID]int // the row in which a call stands, or countedEarlier
}

// countedEarlier marks a call that belongs to the time before the tally.
const countedEarlier = -1

func hasReason(e *entry) bool {
	isCall := e.Kind == Offer || e.Kind == Run
	return isCall && e.Reason != "" && e.Reason != RunsRTK
}

// skip takes note of an event from before the tally's time.
func (t *reasonTally) skip(e *entry) {
	if e.Kind == Offer && e.Call != "" && hasReason(e) {
		t.counted[callID{e.Agent, e.Session, e.Call}] = countedEarlier
	}
}

// add takes in an event. rewritten says that an earlier offer of its call was rewritten.
func (t *reasonTally) add(e *entry, rewritten bool) {
	id, identified := callID{e.Agent, e.Session, e.Call}, e.Kind == Offer && e.Call != ""
	if identified && (e.Rewritten || e.Reason != "") {
		row, found := t.counted[id]
		if row == countedEarlier {
			return
		}
		if found {
			t.rows[row].Calls--
			delete(t.counted, id)
		}
	}
	if rewritten || !hasReason(e) {
		return
	}
	cause := Cause{Key{e.Agent, e.Project, e.Command, e.Compressor}, e.Reason}
	row, found := t.index[cause]
	if !found {
		row = len(t.rows)
		t.index[cause] = row
		t.rows = append(t.rows, ReasonRow{Cause: cause})
	}
	t.rows[row].Calls++
	if identified {
		t.counted[id] = row
	}
}

// result is never nil, which tells it from a summary that was made before reasons were counted.
func (t *reasonTally) result() []ReasonRow {
	return slices.DeleteFunc(append([]ReasonRow{}, t.rows...), func(r ReasonRow) bool { return r.Calls == 0 })
}
