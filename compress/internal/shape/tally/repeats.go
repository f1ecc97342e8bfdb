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

// minCodeRepeats is the same for a line that may be source text, which a reader pastes into an edit.
const minCodeRepeats = 20

// FoldRepeats says a run of equal lines once, and counts the rest on a line of its own.
func FoldRepeats(lines []string, out *engine.Sink) {
	for len(lines) > 0 {
		text := lines[0]
		n := scan.RunLength(lines, func(next string) bool { return next == text })
		switch {
		case !isWorthCounting(text, n):
			out.Pass(lines[:n]...)
		case scan.IsBlank(text):
			out.Put("[" + strconv.Itoa(n) + " blank lines]")
		default:
			out.Put(text, repeatNote(n))
		}
		lines = lines[n:]
	}
}

func repeatNote(n int) string { return "[the line above comes " + strconv.Itoa(n) + " times in a row]" }

func isWorthCounting(text string, n int) bool {
	if n < MinRepeats {
		return false
	}
	mayBeCode := scan.IndentOf(text) > 0 || strings.Contains(text, " = ") ||
		scan.HasAnySuffix(text, ";", ",", "{", "}", "()")
	if mayBeCode && n < minCodeRepeats {
		return false
	}
	return (n-1)*(len(text)+1) >= 2*len(repeatNote(n))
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
