package secret

import (
	"bytes"
	"sync"
)

// A span is where a secret lies in a line. The zero value is none.
type span struct {
	start, end int
	stops      string // the bytes that end such a secret
}

// A reader finds the secret in the rest of a line, which starts with the sign that announced it.
type reader func(line []byte) span

// A signTable says, for a byte and the one before it, whether readerFor can have an answer there.
// It spares nearly every call of readerFor. A sign has one bit.
type signTable struct{ bit, mayFollow [256]uint16 }

var signs = sync.OnceValue(func() *signTable {
	var t signTable
	next := uint16(1)
	allow := func(previous string, sign byte) {
		if t.bit[sign] == 0 {
			t.bit[sign], next = next, next<<1
		}
		for _, c := range []byte(previous) {
			t.mayFollow[c] |= t.bit[sign]
		}
	}
	allow(lower+upper+nameGap, ':')
	allow(lower+upper+nameGap, '=')
	allow("|>+-\r", '\n')
	allow("/", '/')
	allow("-", '-')
	allow(nameGap+"=:(`m", 'B')
	for _, prefix := range tokenPrefixes {
		last := len(prefix) - 1
		allow(prefix[last-1:last], prefix[last])
	}
	return &t
})

// next returns the index of the first possible sign from text[at] on, or the length of text.
func (t *signTable) next(text []byte, at int) int {
	var allowed uint16
	if at > 0 {
		allowed = t.mayFollow[text[at-1]]
	}
	for i, c := range text[at:] {
		if allowed&t.bit[c] != 0 {
			return at + i
		}
		allowed = t.mayFollow[c]
	}
	return len(text)
}

// readerFor returns the reader for the secret that sign may announce after before, or nil.
func readerFor(before []byte, sign byte) reader {
	switch {
	case sign == ':' || sign == '=':
		return assignmentReader(before, sign)
	case sign == '\n':
		return blockReader(before)
	case sign == '/' && bytes.HasSuffix(before, []byte(":/")):
		return readURL
	case sign == '-' && bytes.HasSuffix(before, []byte(" -")):
		return readFlag
	case sign == 'B' && len(lastWord(before)) == 0:
		return readBearer
	case hasTokenPrefix(before, sign):
		return readToken
	}
	return nil
}
