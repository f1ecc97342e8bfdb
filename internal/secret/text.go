package secret

import (
	"bytes"
	"strings"
)

// until returns the index of the first of stops from text[at] on, or the length of text.
func until(text []byte, at int, stops string) int {
	n := bytes.IndexAny(text[at:], stops)
	if n < 0 {
		return len(text)
	}
	return at + n
}

// past returns the index of the first byte from text[at] on that is neither a letter, a digit nor one of also.
func past(text []byte, at int, also string) int {
	for at < len(text) && isAlnumOr(text[at], also) {
		at++
	}
	return at
}

func isAlnumOr(c byte, also string) bool { return isAlnum(c) || strings.IndexByte(also, c) >= 0 }

func isAlnum(c byte) bool { return 'a' <= c|' ' && c|' ' <= 'z' || '0' <= c && c <= '9' }

const (
	digits = "0123456789"
	upper  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	lower  = "abcdefghijklmnopqrstuvwxyz"

	lineStops = "\r\n\x1b"
	wordStops = lineStops + " \t\"'`\\"
)
