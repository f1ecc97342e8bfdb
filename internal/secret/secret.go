// Package secret recognises credentials in text by their content, and masks them.
//
// A mask is as long as what it hides and never covers a line ending, so every
// line and byte keeps its number. Nothing here uses regular expressions: all
// output passes through it, and they would be many times slower.
package secret

import (
	"bytes"
)

const (
	lookBack  = 128     // how much text before a secret can announce it
	lookAhead = 4 << 10 // how much of a value is read to judge it
	label     = "[masked]"
)

// A Masker copies a stream with its secrets masked, however the stream is split into
// writes. It holds back only what may turn out to be a secret. The zero value is ready.
type Masker struct {
	text  []byte // lookBack bytes that were passed on, then those that are held
	sent  int    // how much of text was passed on
	key   keyScanner
	stops string // if set, a value longer than lookAhead goes on until one of these bytes
	found bool
}

// Next takes the next part of the stream, and returns the text that is now settled.
// The result is good until the next call. p is not changed.
func (m *Masker) Next(p []byte) []byte { return m.settle(p, false) }

// End returns the text that was still held.
func (m *Masker) End() []byte { return m.settle(nil, true) }

// Held returns how many bytes have been taken and not yet returned.
func (m *Masker) Held() int { return len(m.text) - m.sent }

// Found reports whether anything has been masked.
func (m *Masker) Found() bool { return m.found || m.key.found }

// Mask returns text with its secrets masked.
func Mask(text string) string { return string(new(Masker).settle([]byte(text), true)) }

// In reports whether text holds a secret.
func In(text []byte) bool {
	var m Masker
	m.settle(text, true)
	return m.Found()
}

// A Detector is a writer that notes whether a secret was written to it.
type Detector struct{ masker Masker }

func (d *Detector) Write(p []byte) (int, error) {
	if !d.masker.Found() {
		d.masker.Next(p)
	}
	return len(p), nil
}

// End follows the last write, and reports whether there was a secret.
func (d *Detector) End() bool {
	d.masker.End()
	return d.masker.Found()
}

func (m *Masker) settle(p []byte, last bool) []byte {
	spent := max(0, m.sent-lookBack)
	m.text = append(m.text[:copy(m.text, m.text[spent:])], p...)
	m.key.at -= spent
	from := m.sent - spent
	m.key.scan(m.text, last)
	m.sent = m.maskValues(m.text[:m.key.at], from, last)
	return m.text[from:m.sent]
}

// maskValues masks the secrets from text[at] on, and returns how much of text is settled.
func (m *Masker) maskValues(text []byte, at int, last bool) int {
	table := signs()
	for at = table.next(text, m.maskOverflow(text, at)); at < len(text); at = table.next(text, at+1) {
		read := readerFor(text[max(0, at-lookBack):at], text[at])
		if read == nil {
			continue
		}
		ahead := text[at:min(len(text), at+lookAhead)]
		line, _, lineEnds := bytes.Cut(ahead[1:], []byte("\n")) // the sign itself may be a newline
		ahead = ahead[:1+len(line)]
		if !lineEnds && len(ahead) < lookAhead && !last {
			return at
		}
		v := read(ahead)
		if v.start == v.end {
			continue
		}
		cover(ahead[v.start:v.end])
		m.found = true
		if v.end == lookAhead {
			m.stops = v.stops
		}
		at = m.maskOverflow(text, at+v.end) - 1
	}
	return len(text)
}

// maskOverflow masks the rest of a value that is longer than lookAhead, and returns where it stopped.
func (m *Masker) maskOverflow(text []byte, at int) int {
	if m.stops == "" {
		return at
	}
	end := until(text, at, m.stops)
	fill(text[at:end])
	if end < len(text) {
		m.stops = ""
	}
	return end
}

// cover overwrites a secret with stars, which start with the label if there is room.
func cover(value []byte) {
	fill(value)
	if len(value) >= len(label) {
		copy(value, label)
	}
}

func fill(value []byte) {
	for i := range value {
		value[i] = '*'
	}
}
