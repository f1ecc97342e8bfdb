package meter

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

const (
	cacheAge = 90 * day
	tidyLock = "tidy.lock"

	// settleTime is ample for a writer that opened a part just before it was sealed.
	settleTime = time.Minute
)

// Tidy counts the tokens that are waiting, moves journals from temporary
// folders to the data folder, and replaces old journals with their totals. It
// can be killed at any point, and does nothing while another is at work.
func Tidy() error { return tidy(time.Now()) }

func tidy(now time.Time) error {
	var home string
	var lock *os.File
	err := state.Write(func(dir string) (err error) {
		home = dir
		lock, err = state.Open(filepath.Join(dir, tidyLock), 0)
		return err
	})
	if errors.Is(err, state.ErrOff) {
		return nil
	} else if err != nil {
		return err
	}
	defer lock.Close()
	if !system.TryLock(lock) {
		return nil
	}
	countPending(now)
	var errs []error
	for _, dir := range state.Dirs() {
		if home == state.Dir() && dir != home {
			errs = append(errs, adopt(dir, home, now))
		}
	}
	state.Sweep(cacheDir, cacheAge)
	for date, parts := range listParts(home) {
		if _, start, _ := dateOf(date); now.Sub(start) > time.Duration(config.Current().HistoryDays+1)*day {
			errs = append(errs, archive(home, date, parts))
		}
	}
	read(Filter{}, nil, now) // fills the cache, so that the next report is quick
	return errors.Join(errs...)
}

// seal gives p a name of its own, so that writers start a new part and readers
// can recognise a copy.
func seal(p part) (part, error) {
	if p.sealed() {
		return p, nil
	}
	open := p.Path
	p.Path = strings.TrimSuffix(open, journalExt) + "." + state.RandomName(8) + journalExt
	return p, system.Rename(open, p.Path)
}

// adopt copies dir's journals to home, since a reboot may empty dir. An
// original is removed by a later tidying, once no writer can have it open.
func adopt(dir, home string, now time.Time) error {
	for _, parts := range listParts(dir) {
		for _, p := range parts {
			settled := p.sealed() && now.Sub(time.Unix(0, p.Time)).Abs() > settleTime
			p, err := seal(p)
			if err != nil {
				return err
			}
			data, err := os.ReadFile(p.Path)
			if err != nil {
				return err
			}
			if err := state.Replace(filepath.Join(home, journalDir, p.name()), data); err != nil {
				return err
			}
			if settled {
				os.Remove(p.Path)
			}
		}
	}
	return nil
}

// archive replaces a day's parts with their totals. The totals name the parts,
// so that readers do not count one that outlives them.
func archive(home, date string, parts []part) (err error) {
	for i := range parts {
		parts[i], err = seal(parts[i])
		if err != nil {
			return err
		}
	}
	if fresh := uncovered(parts, readTotals([]string{home}, new(Skipped))[date]); len(fresh) > 0 {
		s := summarize(fresh, nil, time.Time{}, nil)
		if s.Skipped.Files > 0 {
			return errors.New("cannot read the journal of " + date)
		}
		if err := writeSummary(filepath.Join(home, totalsDir, date+"."+state.RandomName(8)+".json"), s); err != nil {
			return err
		}
	}
	for _, p := range parts {
		err = errors.Join(err, os.Remove(p.Path))
	}
	return err
}
