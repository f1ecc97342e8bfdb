// Package tokens counts o200k_base tokens with github.com/pkoukk/tiktoken-go, offline.
//
// tiktoken splits text into pieces, such as words, with a regular expression, and then encodes each piece. That is
// too slow for an agent's whole history, so this package splits the text itself and remembers the pieces' counts.
package tokens

import (
	"bytes"
	"encoding/base64"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	"github.com/pkoukk/tiktoken-go-loader/assets"
)

// Encoding names the tokenizer behind every count.
const Encoding = "o200k_base"

const (
	maxPiece = 512     // characters that are encoded at once, since that takes time quadratic in their number
	maxMemo  = 1 << 20 // bytes of pieces whose counts are remembered

	maxShort = 7  // bytes of a piece that fits in one number with its length and its count
	slotBits = 15 // so that the slots for such pieces stay in the processor's cache
)

// Count returns the number of tokens in text. It is exact, but for about one
// token in every 512 characters of a longer word. The first call loads the vocabulary,
// which takes too long for a command's path. It is safe for concurrent use.
func Count(text string) int64 {
	if !utf8.ValidString(text) {
		text = string([]rune(text)) // a host sends each bad byte as U+FFFD
	}
	c := sharedCounter()
	var n int64
	for text != "" {
		end := asciiPieceEnd(text)
		if end == 0 {
			end = pieceEnd(text)
		}
		switch {
		case end == 1: // every byte is a token
			n++
		case end <= maxShort:
			n += c.countShort(text[:end])
		default:
			n += c.count(text[:end])
		}
		text = text[end:]
	}
	return n
}

// A counter counts the tokens of single pieces.
type counter struct {
	vocabulary map[string]int
	encoder    *tiktoken.Tiktoken

	short [1 << slotBits]atomic.Uint64 // see countShort

	mu       sync.Mutex
	memo     map[string]int64
	memoSize int
}

// sharedCounter does without tiktoken.GetEncoding, which would download the vocabulary and split each piece again.
// Its input is built into the binary, so an error is a fault of the build.
var sharedCounter = sync.OnceValue(func() *counter {
	const size, wholeText = 200_000, `(?s).+`
	// tiktoken is given the vocabulary while it is still empty. It would otherwise
	// sort and invert it, which takes longer than loading and serves only to decode.
	vocabulary := make(map[string]int, size)
	core, err := tiktoken.NewCoreBPE(vocabulary, nil, wholeText)
	if err := errors.Join(err, load(vocabulary)); err != nil {
		panic(err)
	}
	return &counter{vocabulary: vocabulary, encoder: tiktoken.NewTiktoken(core, nil, nil), memo: map[string]int64{}}
})

// load reads the vocabulary, which has a line for each token in order of rank: its bytes in base64, and that rank.
func load(vocabulary map[string]int) error {
	file, err := assets.Assets.ReadFile(Encoding + ".tiktoken")
	if err != nil {
		return err
	}
	var token []byte
	for line := range bytes.Lines(file) {
		encoded, _, _ := bytes.Cut(line, []byte(" "))
		token, err = base64.StdEncoding.AppendDecode(token[:0], encoded)
		if err != nil {
			return err
		}
		rank := len(vocabulary)
		vocabulary[string(token)] = rank
	}
	return nil
}

// countShort remembers the latest short pieces, which are most of any text, since the vocabulary is too large to
// search quickly. A slot holds a piece's length and bytes, and then its count.
func (c *counter) countShort(piece string) int64 {
	const (
		countBits = 3
		scatter   = 0x9e3779b97f4a7c15 // Fibonacci hashing
	)
	key := uint64(len(piece))
	for i := range len(piece) {
		key = key<<8 | uint64(piece[i])
	}
	slot := &c.short[key*scatter>>(64-slotBits)]
	if held := slot.Load(); held>>countBits == key {
		return int64(held % (1 << countBits))
	}
	n := c.count(piece)
	slot.Store(key<<countBits | uint64(n))
	return n
}

func (c *counter) count(piece string) int64 {
	if _, isToken := c.vocabulary[piece]; isToken {
		return 1
	}
	var n int64
	start, characters := 0, 0
	for i := range piece {
		if characters == maxPiece {
			n += c.encode(piece[start:i])
			start, characters = i, 0
		}
		characters++
	}
	return n + c.encode(piece[start:])
}

func (c *counter) encode(piece string) int64 {
	c.mu.Lock()
	n, known := c.memo[piece]
	c.mu.Unlock()
	if known {
		return n
	}
	n = int64(len(c.encoder.EncodeOrdinary(piece)))
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.memoSize > maxMemo {
		clear(c.memo)
		c.memoSize = 0
	}
	c.memo[strings.Clone(piece)] = n // a copy, or the key would keep the whole text in memory
	c.memoSize += len(piece)
	return n
}
