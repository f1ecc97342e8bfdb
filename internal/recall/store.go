// Package recall keeps the original of output that rtk cut, and gives it back.
//
// Each output is one file, named by its ID: a line of JSON that says where it
// came from, then the bytes as the command printed them, but for
// secrets, which are masked. See docs/data.md.
package recall

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/state"
)

const (
	version  = 1
	idLength = 6

	savedDir   = "saved"
	expiredDir = "expired" // the IDs that were removed, one file a day
	partSuffix = ".part"   // spilled to disk, but not yet cut

	day        = 24 * time.Hour
	maxTotal   = 512 << 20
	expiredAge = 90 * day
)

// Source says where an output came from. It never holds arguments.
type Source struct {
	Command    string `json:"command,omitempty"` // the program and its subcommand
	Compressor string `json:"compressor,omitempty"`
	Project    string `json:"project,omitempty"`
	Agent      string `json:"agent,omitempty"`
	Session    string `json:"session,omitempty"`
	Limit      int    `json:"limit,omitempty"` // the characters that the host shows; 0 if unknown
}

// A header starts with headerStart, and the value of Masked stands at maskedOffset.
const (
	headerStart  = `{"v":`
	maskedOffset = int64(len(headerStart + `1,"masked":`))
)

type header struct {
	Version int  `json:"v"`
	Masked  bool `json:"masked"` // always written, so that it can be set in place
	Source
}

// files lists sub in every state folder, newest first.
func files(sub string) []state.File {
	all := state.List(sub, state.Dirs()...)
	slices.SortFunc(all, func(a, b state.File) int { return b.ModTime().Compare(a.ModTime()) })
	return all
}

// Prune removes saved output that is over the limits of age, number and total size,
// oldest first. It leaves what is in use, and what it cannot remove.
func Prune() {
	if config.Current().Fault == nil { // or else the limits are unknown
		prune(time.Now(), maxTotal)
	}
}

// pruneDue reports whether to prune after saving size bytes, since a limit could
// be far exceeded before the next tidying. Drawing lots makes that once for each
// pruneEvery bytes on average, with no counter for processes to share.
func pruneDue(size int64) bool {
	const pruneEvery = 1 << 20
	return size > rand.Int64N(pruneEvery) || config.Current().RecallEntries > 0
}

func maxAge() time.Duration { return time.Duration(config.Current().RecallDays) * day }

func prune(now time.Time, room int64) {
	var expired []byte
	count, most, oldest := 0, config.Current().RecallEntries, maxAge()
	for _, f := range files(savedDir) {
		age := now.Sub(f.ModTime())
		if age < -time.Hour {
			// The clock was set back. Without this the file would outlive its time.
			_ = os.Chtimes(f.Path, now, now)
		}
		if isPart(f) {
			if age > day {
				removeUnused(f)
			}
			continue
		}
		room, count = room-f.Size(), count+1
		tooMany := most > 0 && count > most
		overLimit := age > oldest || room < 0 || tooMany
		if overLimit && removeUnused(f) {
			expired = append(expired, f.Name()+"\n"...)
		}
	}
	for _, f := range files(expiredDir) {
		if now.Sub(f.ModTime()) > expiredAge {
			_ = os.Remove(f.Path)
		}
	}
	if len(expired) > 0 {
		_ = state.Write(func(dir string) error { // at worst these IDs read as unknown
			return state.Append(filepath.Join(dir, expiredDir, now.UTC().Format(time.DateOnly)), expired)
		})
	}
}
