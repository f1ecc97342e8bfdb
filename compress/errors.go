package compress

import "strings"

// errorStems returns the ways in which a word that signals an error can begin
// with the letter c.
func errorStems(c byte) []string {
	switch c | 0x20 {
	case 'a':
		return stemsA
	case 'c':
		return stemsC
	case 'd':
		return stemsD
	case 'e':
		return stemsE
	case 'f':
		return stemsF
	case 'k':
		return stemsK
	case 'n':
		return stemsN
	case 'p':
		return stemsP
	case 'r':
		return stemsR
	case 's':
		return stemsS
	case 't':
		return stemsT
	case 'u':
		return stemsU
	}
	return nil
}

var (
	stemsA = []string{"aborted", "aborting", "assertion"}
	stemsC = []string{"cannot", "can't", "could not", "couldn't", "conflict", "critical", "caused by", "core dumped"}
	stemsD = []string{"denied", "data race", "deadlock"}
	stemsE = []string{"error", "errors", "err", "exception", "erreur"}
	stemsF = []string{"fail", "failed", "failing", "failure", "failures", "fatal", "fehler"}
	stemsK = []string{"killed"}
	stemsN = []string{"not ok", "not found", "no such"}
	stemsP = []string{"panic", "panicked"}
	stemsR = []string{"refused", "rejected"}
	stemsS = []string{"segmentation fault", "segfault", "sigsegv", "severe"}
	stemsT = []string{"traceback", "timed out"}
	stemsU = []string{"undefined", "unable to", "unhandled", "uncaught", "unresolved"}
)

// readsLikeError reports whether a line of any tool seems to report a fault.
// It reads whole words, so that neither errors.go, -Werror nor test_failure
// counts. It is hand-written because every byte of a huge output passes here.
func readsLikeError(text string) bool {
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c >= 0x80:
			if c >= 0xE2 && hasAnyPrefix(text[i:], "✗", "✘", "✖", "✕", "❌", "错误", "失败", "エラー") {
				return true
			}
		case c == '*':
			if strings.HasPrefix(text[i:], "*** ") {
				return true
			}
		case isNameByte(c):
			end := i + 1
			for end < len(text) && isNameByte(text[end]) {
				end++
			}
			if end-i > 1 && startsErrorWord(text[i:], end-i) && !strings.HasSuffix(text[:i], " 0 ") && text[:i] != "0 " {
				return true
			}
			i = end - 1
		}
	}
	return false
}

// startsErrorWord judges the word of length n at the start of s.
func startsErrorWord(s string, n int) bool {
	if n > 5 && n < len(s) && s[n] == ':' && (strings.HasSuffix(s[:n], "Error") || strings.HasSuffix(s[:n], "Exception")) {
		return true
	}
	for _, stem := range errorStems(s[0]) {
		if len(s) < len(stem) || s[1]|0x20 != stem[1] || !strings.EqualFold(s[:len(stem)], stem) {
			continue
		}
		rest := strings.TrimLeft(s[len(stem):], ".")
		if rest == "" || !isNameByte(rest[0]) {
			return true
		}
	}
	return false
}

// isNameByte reports the bytes of words, paths and flags.
func isNameByte(c byte) bool {
	return isLetter(c) || c >= '-' && c <= '9' || c == '_'
}

// errorShape is what two reports of one error at different places or times share.
func errorShape(text string) string {
	return strings.Map(func(r rune) rune {
		if r >= '0' && r <= '9' {
			return -1
		}
		return r
	}, text)
}
