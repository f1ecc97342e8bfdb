package meter

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"

	"github.com/rtk/rtk/internal/state"
)

// Encoding names the tokenizer behind every count.
const Encoding = "o200k_base"

// maxRun is the most bytes of one class that are encoded at once, since the
// encoder takes time quadratic in the length of a word.
const maxRun = 512

// encoder takes a quarter of a second and 100 MB to load.
var encoder = sync.OnceValues(func() (*tiktoken.Tiktoken, error) {
	tiktoken.SetBpeLoader(loader.NewOfflineLoader()) // the default one downloads
	return tiktoken.GetEncoding(Encoding)
})

// countPending counts each pending file, appends the result to the journal of
// its day and deletes it. Counting twice is harmless, so it takes no lock. It
// returns, by date and name, the counts that it could not store.
func countPending(now time.Time) map[string]map[string]tokens {
	unstored := map[string]map[string]tokens{}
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
				unstored[date] = map[string]tokens{}
			}
			unstored[date][name] = n
		}
	}
	return unstored
}

func countFile(path string) (n tokens, ok bool) {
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
	enc, err := encoder()
	if err != nil {
		return n, false
	}
	return tokens{countTokens(enc, string(texts[:original])), countTokens(enc, string(texts[original:]))}, true
}

// countTokens is exact but for about one token at each split of a long run.
func countTokens(enc *tiktoken.Tiktoken, text string) int64 {
	var n, start, runStart, runClass int
	for i, r := range text {
		if c := class(r); c != runClass {
			runStart, runClass = i, c
		} else if i-runStart >= maxRun {
			n += len(enc.EncodeOrdinary(text[start:i]))
			start, runStart = i, i
		}
	}
	return int64(n + len(enc.EncodeOrdinary(text[start:])))
}

// class tells apart the characters that the encoder does not join into long words.
func class(r rune) int {
	switch {
	case unicode.IsLetter(r), unicode.IsMark(r):
		return 1
	case unicode.IsNumber(r):
		return 2
	}
	return 0
}

func removeIfOlder(path string, now time.Time, age time.Duration) {
	if info, err := os.Lstat(path); err == nil && now.Sub(info.ModTime()).Abs() > age {
		os.Remove(path)
	}
}
