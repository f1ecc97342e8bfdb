// Package tally counts or joins what a tool says many times: lines, steps and tests.
package tally

import (
	"hash/fnv"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// MinRepeats is the shortest run of equal lines that is worth a count.
const MinRepeats = 3

// FoldRepeats says a run of equal lines once, with its length.
func FoldRepeats(lines []string, out *engine.Sink) {
	for len(lines) > 0 {
		n := scan.RunLength(lines, func(text string) bool { return text == lines[0] })
		switch {
		case n < MinRepeats:
			out.Pass(lines[:n]...)
		case scan.IsBlank(lines[0]):
			out.Pass("")
		case (n-1)*(len(lines[0])+1) < 2*len(Times(n)):
			out.Pass(lines[:n]...)
		default:
			out.Put(lines[0] + Times(n))
		}
		lines = lines[n:]
	}
}

// Times is the suffix of something that stood n times.
func Times(n int) string { return " [×" + strconv.Itoa(n) + "]" }

// MaxRemembered bounds each set that a compressor keeps. Past it, repeats are merely shown again.
const MaxRemembered = 4096

// A NameSet remembers names.
type NameSet map[string]bool

// Add reports whether name was there already.
func (s NameSet) Add(name string) bool { return remember(s, strings.Clone(name)) }

// ShownTexts remembers what has gone out, for tools that say things twice.
type ShownTexts map[uint64]bool

// Add reports whether text was there already.
func (s ShownTexts) Add(text string) bool {
	h := fnv.New64a()
	h.Write([]byte(text))
	return remember(s, h.Sum64())
}

func remember[K comparable](set map[K]bool, key K) bool {
	known := set[key]
	if len(set) < MaxRemembered {
		set[key] = true
	}
	return known
}
