package meter

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

const resetStamp = "reset"

// Reset deletes every event and count. Saved output and installs stay.
func Reset() error {
	// A tidying at work could copy back what is deleted here.
	if lock, err := state.Open(filepath.Join(state.Dir(), tidyLock), 0); err == nil {
		defer lock.Close()
		system.Lock(lock)
	}
	var errs []error
	for _, sub := range []string{pendingDir, journalDir, totalsDir, cacheDir} {
		errs = append(errs, state.Clear(sub))
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	if !config.Current().Tracking {
		return nil
	}
	return state.Write(func(dir string) error { return state.Replace(filepath.Join(dir, resetStamp), nil) })
}

// LastReset returns when [Reset] last ran, or the zero time. An agent's calls
// from before then are in its history but not in the journal, and that is no fault.
func LastReset() (last time.Time) {
	for _, dir := range state.Dirs() {
		if info, err := os.Stat(filepath.Join(dir, resetStamp)); err == nil && info.ModTime().After(last) {
			last = info.ModTime()
		}
	}
	return last
}
