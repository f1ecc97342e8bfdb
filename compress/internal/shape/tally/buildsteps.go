package tally

import (
	"hash/fnv"
	"io"

	"github.com/rtk/rtk/compress/internal/engine"
)

// A LazyHeading is a line that announces a step of a build. It is worth showing
// only if the step prints something, or if nothing follows, since the step may
// then be the one that hangs.
type LazyHeading string

func (h *LazyHeading) Show(out *engine.Sink) {
	if *h != "" {
		out.Put(string(*h))
		*h = ""
	}
}

// maxShownTexts bounds a shownTexts. Past it, repeats are merely shown again.
const maxShownTexts = 4096

// ShownTexts remembers what has gone out, for tools that say things twice.
type ShownTexts map[uint64]bool

// Add reports whether text had been added before.
func (s ShownTexts) Add(text string) (repeated bool) {
	h := fnv.New64a()
	_, _ = io.WriteString(h, text)
	sum := h.Sum64()
	if repeated = s[sum]; len(s) < maxShownTexts {
		s[sum] = true
	}
	return repeated
}
