package discover

import (
	"cmp"
	"strings"
)

// A tally sums the calls that a filter selects.
type tally struct {
	filter                       Filter
	journal                      journal
	covered, uncovered, disabled commands
}

// A conversation is the calls of one session.
type conversation struct {
	overhead int64
	hadRTK   bool
}

// add counts one agent's scans, and returns their totals.
func (t *tally) add(scans []scan) (sum Totals) {
	// A resumed or forked conversation copies its calls into a new file, under a
	// session that the journal does not know them by.
	calls := 0
	for _, s := range scans {
		calls += len(s.Calls) / packedSize
	}
	offered := make(map[uint64]bool, calls)
	for _, s := range scans {
		s.each(func(c call) {
			if t.selects(s, c) {
				offered[c.identity] = offered[c.identity] || t.journal.has(c)
			}
		})
	}
	conversations := map[string]conversation{}
	for _, s := range scans {
		sum.Skipped += int64(s.Skipped)
		s.each(func(c call) {
			seen, uncounted := offered[c.identity]
			if !uncounted || !t.selects(s, c) {
				return
			}
			delete(offered, c.identity)
			session := s.Names[c.session]
			conversations[session] = conversation{s.Overhead, seen || conversations[session].hadRTK}
			seen = seen || c.fate == ranRTK || t.journal.claim(s.Names[c.command], c.time)
			sum.add(t.addCall(s, c, seen))
		})
	}
	for _, c := range conversations {
		sum.Sessions++
		if !c.hadRTK {
			sum.add(Totals{Overhead: c.overhead, Saved: -c.overhead})
		}
	}
	return sum
}

func (t *tally) selects(s scan, c call) bool {
	return c.time >= t.filter.Since.Unix() &&
		strings.HasPrefix(s.Names[c.session], t.filter.Session) &&
		strings.Contains(s.Names[c.project], t.filter.Project)
}

func (t *tally) addCall(s scan, c call, seen bool) Totals {
	switch served := s.Names[c.tool] != "" || c.fate == changed; {
	case c.fate == disabled:
		t.disabled.add(s, c)
		seen = false
	case c.fate == ranRTK:
	case !served:
		t.uncovered.add(s, c)
	case !seen:
		t.covered.add(s, c)
	}
	if seen {
		return Totals{Calls: 1, Already: 1}
	}
	sum := Totals{Calls: 1, Before: int64(c.before), Saved: c.saved()}
	if c.fate == partial {
		sum.Partial = 1
	}
	return sum
}

func (c call) saved() int64 { return int64(c.before) - int64(c.after) }

func (all commands) add(s scan, c call) {
	name := s.Names[c.command]
	sum := all[name]
	sum.Command = name
	sum.Compressor = cmp.Or(sum.Compressor, s.Names[c.tool])
	sum.Read = c.fate == fileRead && (sum.Read || sum.Calls == 0) // only if every call was one
	sum.Calls++
	sum.Before += int64(c.before)
	sum.Saved += c.saved()
	all[name] = sum
}
