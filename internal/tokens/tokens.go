// Package tokens counts tiktoken's o200k_base tokens.
//
// It gives the counts of github.com/pkoukk/tiktoken-go, as its tests check, and
// uses that project's copy of the vocabulary. The encoder itself is not linked:
// it brings in net/http and crypto/tls, whose start-up would tax every command
// that rtk runs, and it is several times too slow for an agent's whole history.
package tokens

import (
	"bytes"
	"encoding/base64"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go-loader/assets"
)

// Encoding names the tokenizer behind every count.
const Encoding = "o200k_base"

// maxPiece is the most bytes that are merged at once, since merging takes time
// quadratic in the length of a word.
const maxPiece = 512

// Count returns the number of tokens in text. It is exact, but for about one
// token in every 512 bytes of a longer word. The first call loads the vocabulary,
// which takes too long for a command's path. It is safe for concurrent use.
func Count(text string) int64 {
	if !utf8.ValidString(text) {
		text = string([]rune(text)) // a host sends each bad byte as U+FFFD
	}
	known := vocabulary()
	var n int64
	for text != "" {
		end := pieceEnd(text)
		for start := 0; start < end; start += maxPiece {
			n += known.merge(text[start:min(end, start+maxPiece)])
		}
		text = text[end:]
	}
	return n
}

// ranks gives each token's place in the order of merging.
type ranks map[string]int32

// vocabulary reads the embedded file, in which line N is token N in base64.
var vocabulary = sync.OnceValue(func() ranks {
	file, err := assets.Assets.ReadFile(Encoding + ".tiktoken")
	if err != nil {
		panic(err)
	}
	var all []byte
	var ends []int
	for line := range bytes.Lines(file) {
		token, _, _ := bytes.Cut(line, []byte(" "))
		if all, err = base64.StdEncoding.AppendDecode(all, token); err != nil {
			panic(err)
		}
		ends = append(ends, len(all))
	}
	known, text, start := make(ranks, len(ends)), string(all), 0
	for rank, end := range ends {
		known[text[start:end]], start = int32(rank), end
	}
	return known
})

const noToken = math.MaxInt32

// merge joins the bytes of piece, lowest rank first, and counts what is left.
func (r ranks) merge(piece string) int64 {
	if len(piece) == 1 {
		return 1
	}
	if _, whole := r[piece]; whole {
		return 1
	}
	type part struct{ start, joined int32 } // joined ranks it together with the next
	parts := make([]part, 0, 64)
	for i := range len(piece) + 1 {
		parts = append(parts, part{int32(i), noToken})
	}
	rerank := func(i int) {
		parts[i].joined = noToken
		if i+2 < len(parts) {
			if rank, ok := r[piece[parts[i].start:parts[i+2].start]]; ok {
				parts[i].joined = rank
			}
		}
	}
	for i := range parts {
		rerank(i)
	}
	for {
		best := 0
		for i := range parts {
			if parts[i].joined < parts[best].joined {
				best = i
			}
		}
		if parts[best].joined == noToken {
			return int64(len(parts) - 1)
		}
		parts = append(parts[:best+1], parts[best+2:]...)
		rerank(best)
		if best > 0 {
			rerank(best - 1)
		}
	}
}
