package scan

import "strings"

// ReadsLikeError reports whether a line of any tool seems to report a fault.
// It reads whole words, so that neither errors.go, -Werror nor test_failure
// counts. It is hand-written because every byte of a huge output passes here.
func ReadsLikeError(text string) bool { return IndexError(text) >= 0 }

// IndexError returns where the first sign of an error is, or -1.
func IndexError(text string) int {
	for i := 0; i < len(text); i++ {
		c := text[i]
		switch {
		case c >= 0x80:
			if c >= 0xE2 && startsErrorSign(text[i:]) {
				return i
			}
		case c == '*':
			if strings.HasPrefix(text[i:], "*** ") {
				return i
			}
		case IsNameByte(c):
			end := i + 1
			for end < len(text) && IsNameByte(text[end]) {
				end++
			}
			if end-i > 1 && startsErrorWord(text[i:], end-i) && !strings.HasSuffix(text[:i], " 0 ") && text[:i] != "0 " {
				return i
			}
			i = end - 1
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

// startsErrorWord judges the word of length n at the start of s.
func startsErrorWord(s string, n int) bool {
	if n > 5 && n < len(s) && s[n] == ':' && (strings.HasSuffix(s[:n], "Error") || strings.HasSuffix(s[:n], "Exception")) {
		return true
	}
	if len(s) < 3 {
		return false
	}
	// Three letters rule out nearly every word.
	switch start := [3]byte{s[0] | 0x20, s[1] | 0x20, s[2] | 0x20}; string(start[:]) {
	case "abo":
		return startsWithWord(s, "aborted", "aborting")
	case "ass":
		return startsWithWord(s, "assertion")
	case "can":
		return startsWithWord(s, "cannot", "can't")
	case "cau":
		return startsWithWord(s, "caused by")
	case "con":
		return startsWithWord(s, "conflict")
	case "cor":
		return startsWithWord(s, "core dumped")
	case "cou":
		return startsWithWord(s, "could not", "couldn't")
	case "cri":
		return startsWithWord(s, "critical")
	case "dat":
		return startsWithWord(s, "data race")
	case "dea":
		return startsWithWord(s, "deadlock")
	case "den":
		return startsWithWord(s, "denied")
	case "err":
		return startsWithWord(s, "error", "errors", "err", "erreur")
	case "exc":
		return startsWithWord(s, "exception")
	case "fai":
		return startsWithWord(s, "fail", "failed", "failing", "failure", "failures")
	case "fat":
		return startsWithWord(s, "fatal")
	case "feh":
		return startsWithWord(s, "fehler")
	case "kil":
		return startsWithWord(s, "killed")
	case "no ":
		return startsWithWord(s, "no such")
	case "not":
		return startsWithWord(s, "not ok", "not found")
	case "pan":
		return startsWithWord(s, "panic", "panicked")
	case "ref":
		return startsWithWord(s, "refused")
	case "rej":
		return startsWithWord(s, "rejected")
	case "seg":
		return startsWithWord(s, "segmentation fault", "segfault")
	case "sev":
		return startsWithWord(s, "severe")
	case "sig":
		return startsWithWord(s, "sigsegv")
	case "tim":
		return startsWithWord(s, "timed out")
	case "tra":
		return startsWithWord(s, "traceback")
	case "una":
		return startsWithWord(s, "unable to")
	case "unc":
		return startsWithWord(s, "uncaught")
	case "und":
		return startsWithWord(s, "undefined")
	case "unh":
		return startsWithWord(s, "unhandled")
	case "unr":
		return startsWithWord(s, "unresolved")
	}
	return false
}

// startsWithWord reports whether s begins with one of words, whole and in any case.
func startsWithWord(s string, words ...string) bool {
	for _, word := range words {
		if len(s) < len(word) || s[len(word)-1]|0x20 != word[len(word)-1] || !strings.EqualFold(s[:len(word)], word) {
			continue
		}
		rest := strings.TrimLeft(s[len(word):], ".")
		if rest == "" || !IsNameByte(rest[0]) {
			return true
		}
	}
	return false
}

// IsNameByte reports the bytes of words, paths and flags.
func IsNameByte(c byte) bool { return nameBytes[c] == 'x' }

// nameBytes is a table, since comparing ranges was most of the time of a search.
const (
	nameBytes = noNames +
		".............xxxxxxxxxxxxx......" + // - . / and digits
		".xxxxxxxxxxxxxxxxxxxxxxxxxx....x" + // capitals and _
		".xxxxxxxxxxxxxxxxxxxxxxxxxx....." + // small letters
		noNames + noNames + noNames + noNames
	noNames = "................................"
)

// AppendErrorShape appends what two reports of one error at different places or times share.
func AppendErrorShape(shape []byte, text string) []byte {
	n := len(shape)
	shape = append(shape, text...)
	for _, c := range shape[n:] {
		if shape[n] = c; !IsDigit(c) {
			n++
		}
	}
	return shape[:n]
}
