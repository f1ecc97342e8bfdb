package meter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/rtk/rtk/internal/secret"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

const (
	journalDir = "journal"
	journalExt = ".jsonl"
	pendingDir = "pending"
	tidyStamp  = "tidied"

	tidyInterval = 10 * time.Minute

	// pendingHeader starts a pending file: its version and the sizes of the two texts that follow.
	pendingHeader = "%d %d %d\n"
)

// Record adds e to the journal. With nowhere to write, the event is lost and
// the caller is not troubled.
func Record(e Event) {
	now := time.Now()
	if e.Time.IsZero() {
		e.Time = now
	}
	e.Time = e.Time.UTC().Truncate(time.Microsecond)
	if e.Project == "" {
		e.Project = state.Project("")
	}
	e.Command, e.Wrapped = secret.Mask(e.Command), secret.Mask(e.Wrapped)
	date := e.Time.Format(time.DateOnly)
	_ = state.Write(func(dir string) error {
		stored := entry{Event: e, Texts: keepTexts(dir, date, &e)}
		if e.held() {
			stored.Texts, stored.HeldTexts = "", stored.Texts
		}
		if err := appendEntry(dir, date, stored); err != nil {
			return err
		}
		if tidyDue(dir, now) {
			startTidy()
		}
		return nil
	})
}

// Probe finds out, by trying, whether Record has anywhere to write.
func Probe() error {
	return state.Probe(filepath.Join(journalDir, time.Now().UTC().Format(time.DateOnly)+journalExt))
}

func appendEntry(dir, date string, e entry) error {
	e.Version = version
	line, err := json.Marshal(e)
	if err != nil {
		return err
	}
	return state.Append(filepath.Join(dir, journalDir, date+journalExt), append(line, '\n'))
}

// keepTexts stores e's texts for counting, and returns the name to find them
// by. It returns "" if they are the same, hold a secret or cannot be stored.
func keepTexts(dir, date string, e *Event) string {
	if bytes.Equal(e.Original, e.Shown) || secret.In(e.Original) || secret.In(e.Shown) {
		return ""
	}
	original, shown := firstChars(e.Original, e.sampled()), firstChars(e.Shown, e.limit())
	header := fmt.Appendf(nil, pendingHeader, version, len(original), len(shown))
	name := state.RandomName(12)
	path := filepath.Join(dir, pendingDir, date+"."+name)
	if state.Append(path, slices.Concat(header, original, shown)) != nil {
		os.Remove(path)
		return ""
	}
	return name
}

func firstChars(text []byte, n int) []byte {
	if len(text) <= n {
		return text
	}
	end := 0
	for ; n > 0 && end < len(text); n-- {
		_, size := utf8.DecodeRune(text[end:])
		end += size
	}
	return text[:end]
}

// tidyDue reports whether it is time to tidy, and if so restarts the interval.
// A new folder is not due, so that a throwaway one can be removed at once.
func tidyDue(dir string, now time.Time) bool {
	stamp := filepath.Join(dir, tidyStamp)
	info, err := os.Stat(stamp)
	if errors.Is(err, fs.ErrNotExist) {
		_ = state.Append(stamp, nil)
	}
	// Abs, because a clock that was set back must not put tidying off.
	return err == nil && now.Sub(info.ModTime()).Abs() >= tidyInterval && os.Chtimes(stamp, now, now) == nil
}

// startTidy starts `rtk tidy` and does not wait for it. Tests replace it.
var startTidy = func() {
	self, err := os.Executable()
	if err != nil {
		return
	}
	null, err := os.OpenFile(os.DevNull, os.O_RDWR, 0)
	if err != nil {
		return
	}
	defer null.Close()
	if p, err := os.StartProcess(self, []string{"rtk", "tidy"}, system.Detached(null)); err == nil {
		_ = p.Release()
	}
}
