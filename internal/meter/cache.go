package meter

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/rtk/rtk/internal/state"
)

const (
	cacheDir  = "summaries"
	totalsDir = "totals"
)

// cached returns the summary of a day's parts, from the cache if they have not changed.
func cached(dirs []string, date string, parts, dayBefore []part, unstored map[string]tokenPair) summary {
	for _, dir := range dirs {
		s, ok := readSummary(filepath.Join(dir, cacheDir, date+".json"))
		if ok && s.LeftAlone != nil && slices.Equal(s.Parts, parts) && len(unstored) == 0 {
			return s
		}
	}
	s := summarize(parts, dayBefore, time.Time{}, unstored)
	if s.Skipped.Files == 0 {
		_ = state.Write(func(dir string) error { return writeSummary(filepath.Join(dir, cacheDir, date+".json"), s) })
	}
	return s
}

// readTotals returns, by date, what is kept of the journals that were removed.
func readTotals(dirs []string, skipped *Skipped) map[string][]summary {
	totals := map[string][]summary{}
	for _, f := range state.List(totalsDir, dirs...) {
		date, _, ok := dateOf(f.Name())
		if !ok {
			continue
		}
		if s, ok := readSummary(f.Path); ok {
			totals[date] = append(totals[date], s)
		} else {
			skipped.Files++
		}
	}
	return totals
}

// uncovered returns the parts that are in none of the totals.
func uncovered(parts []part, totals []summary) []part {
	return slices.DeleteFunc(slices.Clone(parts), func(p part) bool {
		return slices.ContainsFunc(totals, func(s summary) bool {
			return slices.ContainsFunc(s.Parts, func(q part) bool { return p.name() == q.name() })
		})
	})
}

func readSummary(path string) (s summary, ok bool) {
	data, err := os.ReadFile(path)
	ok = err == nil && json.Unmarshal(data, &s) == nil && s.Version == version
	return s, ok
}

func writeSummary(path string, s summary) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return state.Replace(path, data)
}
