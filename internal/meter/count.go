package meter

import (
	"bytes"
	"fmt"
	"os"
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
	for _, f := range state.List(pendingDir, state.Dirs()...) {
		date, _, dated := dateOf(f.Name())
		n, ok := countFile(f.Path)
		if !ok || !dated {
			if now.Sub(f.ModTime()).Abs() > time.Hour { // until then it may be half written
				os.Remove(f.Path)
			}
			continue
		}
		name := strings.TrimPrefix(f.Name(), date+".")
		result := entry{Texts: name, TokensBefore: n.before, TokensAfter: n.after}
		result.Kind, result.Time = count, now.UTC()
		if state.Write(func(dir string) error { return appendEntry(dir, date, result) }) == nil {
			os.Remove(f.Path)
			continue
		}
		if unstored[date] == nil {
			unstored[date] = map[string]tokenPair{}
		}
		unstored[date][name] = n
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
	return countTexts(texts[:original], texts[original:]), true
}

func countTexts(original, shown []byte) tokenPair {
	return tokenPair{tokens.Count(string(original)), tokens.Count(string(shown))}
}
