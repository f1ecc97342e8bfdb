package meter

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/tokens"
)

// countPending counts each pending file, appends the result to the journal of
// its day and deletes it. Counting twice is harmless, so it takes no lock. It
// returns, by date and name, the counts that it could not store.
func countPending(now time.Time) map[string]map[string]tokenPair {
	unstored := map[string]map[string]tokenPair{}
	for _, dir := range state.Dirs() {
		entries, _ := os.ReadDir(filepath.Join(dir, pendingDir))
		for _, e := range entries {
			path := filepath.Join(dir, pendingDir, e.Name())
			date, _, dated := dateOf(e.Name())
			n, ok := countFile(path)
			if !ok || !dated {
				removeIfOlder(path, now, time.Hour) // until then it may be half written
				continue
			}
			name := strings.TrimPrefix(e.Name(), date+".")
			result := entry{Event: Event{Kind: count, Time: now.UTC()}, Texts: name, TokensBefore: n.before, TokensAfter: n.after}
			if state.Write(func(dir string) error { return appendEntry(dir, date, result) }) == nil {
				os.Remove(path)
				continue
			}
			if unstored[date] == nil {
				unstored[date] = map[string]tokenPair{}
			}
			unstored[date][name] = n
		}
	}
	return unstored
}

func countFile(path string) (n tokenPair, ok bool) {
	data, err := os.ReadFile(path)
	if err != nil {
		return n, false
	}
	head, texts, _ := bytes.Cut(data, []byte("\n"))
	var v, original, shown int
	_, err = fmt.Sscanf(string(head)+"\n", pendingHeader, &v, &original, &shown)
	if err != nil || v != version || min(original, shown) < 0 || original+shown != len(texts) {
		return n, false
	}
	return tokenPair{tokens.Count(string(texts[:original])), tokens.Count(string(texts[original:]))}, true
}

func removeIfOlder(path string, now time.Time, age time.Duration) {
	if info, err := os.Lstat(path); err == nil && now.Sub(info.ModTime()).Abs() > age {
		os.Remove(path)
	}
}
