package compress

import (
	"hash/fnv"
	"io"
)

// A lazyHeading is a line that announces a step of a build. It is worth showing
// only if the step prints something, or if nothing follows, since the step may
// then be the one that hangs.
type lazyHeading string

func (h *lazyHeading) show(out *sink) {
	if *h != "" {
		out.put(string(*h))
		*h = ""
	}
}

// trailing returns where the lines at the end that match begin, at most limit
// lines back.
func trailing(lines []string, limit int, match func(string) bool) int {
	from := len(lines)
	for from > 0 && len(lines)-from < limit && match(lines[from-1]) {
		from--
	}
	return from
}

// maxShownTexts bounds a shownTexts. Past it, repeats are merely shown again.
const maxShownTexts = 4096

// shownTexts remembers what has gone out, for tools that say things twice.
type shownTexts map[uint64]bool

// add reports whether text had been added before.
func (s shownTexts) add(text string) (repeated bool) {
	h := fnv.New64a()
	_, _ = io.WriteString(h, text)
	sum := h.Sum64()
	if repeated = s[sum]; len(s) < maxShownTexts {
		s[sum] = true
	}
	return repeated
}
