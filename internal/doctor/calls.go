package doctor

import (
	"cmp"
	"slices"
	"sync"
	"time"

	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/meter"
)

const (
	quickCalls = 100     // enough for a verdict
	quickBytes = 8 << 20 // read from the end of a file for one
	quickFiles = 50
)

// A call is what is kept of a shell call: a long history has very many.
type call struct {
	key     // zero parts where the history has none
	time    int64
	shown   int32
	outcome history.Outcome
	offer   *offer
}

// calls returns the shell calls that should have reached rtk, oldest first.
func (p patient) calls(log history.Log, quick bool) (calls []call, skipped int) {
	oldest := time.Now().Add(-meter.JournalAge)
	if since := p.since(); since.After(oldest) {
		oldest = since
	}
	files := slices.DeleteFunc(slices.Clone(log.Files), func(f history.File) bool { return f.Predates(oldest) })
	var mu sync.Mutex
	read := func(_ int, f history.File) {
		var found []call
		n, err := log.Calls(f, func(c history.Call) {
			if c.Tool == "" && !c.Unhooked && !c.Time.Before(oldest) && p.covers(c) {
				k, size := keyOf(c.Session, c.ID), int32(len(c.Output))
				found = append(found, call{key: k, time: c.Time.UnixNano(), shown: size, outcome: c.Outcome})
			}
		})
		mu.Lock()
		defer mu.Unlock()
		calls, skipped = append(calls, found...), skipped+n+int(one(err != nil))
	}
	if quick {
		for i := 0; i < min(len(files), quickFiles) && len(calls) < quickCalls; i++ {
			files[i].Tail = quickBytes
			read(i, files[i])
		}
	} else {
		history.Each(log.Split(files), read)
	}
	slices.SortStableFunc(calls, func(a, b call) int { return cmp.Compare(a.time, b.time) })
	// A resumed or forked conversation copies its calls into a new file.
	calls = slices.CompactFunc(calls, func(a, b call) bool { return a.id != 0 && a.id == b.id && a.time == b.time })
	if quick {
		calls = calls[max(0, len(calls)-quickCalls):]
	}
	return calls, skipped
}

// covers reports whether rtk was installed for a call when it was made.
func (p patient) covers(c history.Call) bool {
	return len(p.scopes) == 0 || slices.ContainsFunc(p.scopes, func(s host.Scope) bool {
		return !c.Time.Before(s.Since) && (s.Project == "" || host.Holds(s.Project, c.Dir))
	})
}
