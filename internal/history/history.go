// Package history describes an agent's own record of its work, whatever the
// agent. Each host supplies a [Log]. The files are only read, also while the
// agent writes them, in memory that does not grow with their size.
package history

import (
	"hash/fnv"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"time"
)

// A Log is one agent's history.
type Log struct {
	Where string // the folder or file in which it was looked for
	Files []File // newest first
	// Calls visits each [Call] in a file, and returns how many of its
	// records could not be read. It may be called for several files at once.
	Calls func(f File, visit func(Call)) (skipped int, err error)
	// Conversations does the same for all that was sent to the model. See [Event].
	Conversations func(f File, visit func(Event)) (skipped int, err error)
	// Outlines, which is set where the files are databases, lets them be read in batches. See [Log.Split].
	Outlines func(f File) ([]Outline, error)
	Advice   Advice
}

// A File is a transcript, or a database of them.
type File struct {
	Path     string
	Size     int64
	Modified time.Time
	// Tail, if not 0, asks for only about this many bytes from the end.
	// A compressed file is read whole all the same.
	Tail int64
	// Head, if not 0, asks for only this many bytes from the start of the text.
	Head int64
	// Batch, if set, asks for only these sessions of a database. Size is then their share of it.
	Batch *Batch
}

// Predates reports whether f was last written before t. A file's time can lag the clock by a tick.
func (f File) Predates(t time.Time) bool { return f.Modified.Before(t.Add(-time.Second)) }

// Window is how far apart a call and its offer may be, where no ID ties them.
// Some agents date a call only when its turn ends.
const Window = 30 * time.Minute

// An Outcome says what became of a call.
type Outcome int

// The outcomes.
const (
	Pending   Outcome = iota // no result has been recorded
	Refused                  // denied, or never approved
	Ran                      // it ran, and the record does not say in which form
	AsTyped                  // it ran as the model typed it
	Rewritten                // it ran in the form that rtk's hook asked for
)

// A Call is one use of the agent's shell tool, or of another tool whose results rtk folds.
type Call struct {
	ID, Session string // as the hook is told them; ID is empty if it is not
	Time        time.Time
	Dir         string
	Command     string
	Shell       string // "powershell" or "cmd" if that ran Command, and empty for a POSIX shell
	Unhooked    bool   // no hook that rtk installs is told of such a call
	// Tool is set in place of Command for another tool, and Input then holds its arguments as JSON.
	Tool, Input string
	Output      string // as the model was shown it, without the host's own wrapping
	Failed      bool
	Outcome     Outcome
	// Model and MaxTokens are set where they decide how much output the agent shows.
	Model     string
	MaxTokens int
}

// Each calls read for every file, a few at a time, and waits for them all.
func Each(files []File, read func(i int, f File)) {
	const most = 8 // each holds a row in memory
	// Reading makes much garbage and keeps little, so it pays to collect less often while memory allows.
	const growthPercent, mostMemory = 400, 160 << 20
	defer debug.SetGCPercent(debug.SetGCPercent(growthPercent))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(mostMemory))
	slots := make(chan struct{}, min(most, runtime.NumCPU()))
	var readers sync.WaitGroup
	for i, f := range files {
		slots <- struct{}{}
		readers.Go(func() {
			read(i, f)
			<-slots
		})
	}
	readers.Wait()
}

// Hash returns a number that stands for some names or IDs, and is the same in every run.
func Hash(parts ...string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(strings.Join(parts, "\x00")))
	return h.Sum64()
}

// VisitUnanswered visits the calls that are still open at the end of a file.
func VisitUnanswered(open map[string]Call, visit func(Call)) {
	for _, call := range open {
		visit(call)
	}
}
