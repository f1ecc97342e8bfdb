package scan

import (
	"strings"
	"sync"
)

// errorWords report a fault when they stand whole, in any case.
var errorWords = []string{
	"aborted", "aborting", "assertion", "cannot", "can't", "caused by", "conflict", "core dumped", "could not",
	"couldn't", "critical", "data race", "deadlock", "denied", "err", "erreur", "error", "errors", "exception",
	"fail", "failed", "failing", "failure", "failures", "fatal", "fehler", "killed", "no such", "not found",
	"not ok", "panic", "panicked", "refused", "rejected", "segfault", "segmentation fault", "severe", "sigsegv",
	"timed out", "traceback", "unable to", "uncaught", "undefined", "unhandled", "unresolved",
}

// A wordIndex holds words by their first two letters, which rule out nearly
// every other word. A capital and its small letter are equal modulo 32.
type wordIndex [32][32][]string

func (x *wordIndex) slot(word string) *[]string { return &x[word[0]%32][word[1]%32] }

var errorIndex = sync.OnceValue(func() *wordIndex { return newWordIndex(errorWords) })

func newWordIndex(words []string) *wordIndex {
	var index wordIndex
	for _, word := range words {
		*index.slot(word) = append(*index.slot(word), word)
	}
	return &index
}

// ReadsLikeError reports whether a line of any tool seems to report a fault.
// It reads whole words, so that neither errors.go, -Werror nor test_failure
// counts. It is hand-written because every byte of a huge output passes here.
func ReadsLikeError(text string) bool { return IndexError(text) >= 0 }

// IndexError returns where the first sign of an error is, or -1.
func IndexError(text string) int {
	index := errorIndex()
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case IsNameByte(c):
			word := text[i : i+leading(text[i:], IsNameByte)]
			isError := len(word) > 1 && startsWithWord(text[i:], *index.slot(word))
			if isError || namesException(word, text[i+len(word):]) {
				if countsNone := text[:i] == "0 " || strings.HasSuffix(text[:i], " 0 "); !countsNone {
					return i
				}
			}
			i += len(word) - 1
		case c == '*' && strings.HasPrefix(text[i:], "*** "), c >= "✗"[0] && startsErrorSign(text[i:]):
			return i
		}
	}
	return -1
}

func startsErrorSign(s string) bool {
	switch s[:min(len(s), 3)] {
	case "✗", "✘", "✖", "✕", "❌":
		return true
	case "错", "失", "エ":
		return HasAnyPrefix(s, "错误", "失败", "エラー")
	}
	return false
}

// namesException reports a word such as the first of "KeyError: 'a'".
func namesException(word, after string) bool {
	return strings.HasPrefix(after, ":") && HasAnySuffix(word, "Error", "Exception")
}

// startsWithWord reports whether s begins with one of words, whole and in any case.
func startsWithWord(s string, words []string) bool {
	for _, word := range words {
		if len(s) < len(word) || !strings.EqualFold(s[:len(word)], word) {
			continue
		}
		rest := strings.TrimLeft(s[len(word):], ".")
		if rest == "" || !IsNameByte(rest[0]) {
			return true
		}
	}
	return false
}

// AppendErrorShape appends what two reports of one error at different places or times share.
func AppendErrorShape(shape []byte, text string) []byte {
	for _, c := range []byte(text) {
		if !IsDigit(c) {
			shape = append(shape, c)
		}
	}
	return shape
}
