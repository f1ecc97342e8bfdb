// Package tokens counts o200k_base tokens with github.com/pkoukk/tiktoken-go, offline.
//
// tiktoken splits text into pieces, such as words, with a regular expression, and then encodes each piece. That is
// too slow for an agent's whole history, so this package splits the text itself and remembers the pieces' counts.
package tokens

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/pkoukk/tiktoken-go"
	loader "github.com/pkoukk/tiktoken-go-loader"
)

// Encoding names the tokenizer behind every count.
const Encoding = "o200k_base"

const (
	maxPiece = 512     // characters that are encoded at once, since that takes time quadratic in their number
	maxMemo  = 1 << 20 // bytes of pieces whose counts are remembered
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
		end := pieceEnd(text)
		n += c.count(text[:end])
		text = text[end:]
	}
	return n
}

// A counter counts the tokens of single pieces.
type counter struct {
	vocabulary map[string]int
	encoder    *tiktoken.Tiktoken

	mu       sync.Mutex
	memo     map[string]int64
	memoSize int
}

// sharedCounter does without tiktoken.GetEncoding, which would download the vocabulary and split each piece again.
// Its input is built into the binary, so an error is a fault of the build.
var sharedCounter = sync.OnceValue(func() *counter {
	vocabulary, err := loader.NewOfflineLoader().LoadTiktokenBpe(Encoding + ".tiktoken")
	if err != nil {
		panic(err)
	}
	const wholeText = `(?s).+`
	core, err := tiktoken.NewCoreBPE(vocabulary, nil, wholeText)
	if err != nil {
		panic(err)
	}
	return &counter{vocabulary: vocabulary, encoder: tiktoken.NewTiktoken(core, nil, nil), memo: map[string]int64{}}
})

func (c *counter) count(piece string) int64 {
	if len(piece) == 1 { // every byte is a token
		return 1
	}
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
	defer c.mu.Unlock()
	n, known := c.memo[piece]
	if known {
		return n
	}
	if c.memoSize > maxMemo {
		clear(c.memo)
		c.memoSize = 0
	}
	n = int64(len(c.encoder.EncodeOrdinary(piece)))
	c.memo[strings.Clone(piece)] = n // a copy, or the key would keep the whole text in memory
	c.memoSize += len(piece)
	return n
}
