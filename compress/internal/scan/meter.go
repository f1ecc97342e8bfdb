package scan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// curlColons is the fewest colons that the three times in a frame of curl have.
const curlColons = 2

// withoutOverdrawn drops the frames that a meter drew over. Any other carriage
// return stays with the text before it, since it may be the fault.
func withoutOverdrawn(text string) string {
	var kept []string
	rest := strings.TrimLeft(text, "\r")
	erasing := len(rest) < len(text) // blanks at the margin wipe what a meter left
	for frame := range strings.SplitSeq(rest, "\r") {
		last := len(kept) - 1
		if last >= 0 && isOverdrawn(kept[last], frame) {
			if IsBlank(frame) && isMeter(strings.TrimSpace(kept[last])) {
				continue // a meter's last frame stays unless text follows
			}
			kept, erasing = kept[:last], true
		}
		if IsBlank(frame) && (erasing || last < 0) {
			continue
		}
		kept, erasing = append(kept, frame), false
	}
	return strings.Join(kept, "\r")
}

// isOverdrawn reports a frame of a known meter, or one that next wipes or counts on from.
func isOverdrawn(frame, next string) bool {
	isWiped := len(next) >= len(frame) && IsBlank(next)
	frame = strings.TrimSpace(frame)
	return (isWiped || isMeter(frame) || countsOn(frame, next)) && !ReadsLikeError(frame)
}

// countsOn reports a count of progress that next says again in the same words.
func countsOn(frame, next string) bool {
	return countsProgress(frame) && countsProgress(next) && wordsOf(frame) == wordsOf(next)
}

// meterStarts begin the frames of dpkg, git rebase, cargo, Maven and ffmpeg.
var meterStarts = []string{"(Reading database ...", "Rebasing (", "Building [", "Progress (", "frame="}

func isMeter(frame string) bool {
	first, _ := utf8.DecodeRuneInString(frame)
	isBraille := first >= '⠀' && first <= '⣿'
	spins := isBraille || len(frame) == 1 && strings.ContainsAny(frame, `-\|/`)
	if spins || HasAnyPrefix(frame, meterStarts...) {
		return true
	}
	if !strings.ContainsAny(frame, "0123456789") {
		return false
	}
	isGit := strings.Contains(frame, "% (") && countsProgress(frame) || strings.Contains(frame, "ing objects: ")
	isAptStep := strings.HasSuffix(frame, "%") && strings.Contains(frame, "... ")
	isApt := isAptStep || strings.HasPrefix(AfterNumber(frame), "% [")
	isCurl := strings.Count(frame, ":") >= curlColons && strings.Contains(frame, "  ") &&
		strings.Trim(frame, " 0123456789:.-kMGTPdh") == ""
	hasBar := ContainsAnyOf(frame, "%|", "██", "━━", "####", "[=", "[>", "==>", ">>>>") && countsProgress(frame)
	return isGit || isApt || isCurl || hasBar || ContainsAnyOf(frame, "B/s", "it/s", "s/it")
}

// countsProgress reports a word such as "40%", "3/12" or "1.2MB/31MB", or words such as "3 of 12".
func countsProgress(frame string) bool {
	words := strings.FieldsFunc(frame, func(r rune) bool { return strings.ContainsRune(" ()[]|:", r) })
	for i, word := range words {
		if LeadingDigits(word) == 0 {
			continue
		}
		unit := strings.TrimLeft(word, "0123456789.kKMGiB")
		total, divided := strings.CutPrefix(unit, "/")
		isShare := divided && LeadingDigits(total) > 0 && strings.Trim(total, "0123456789.,kKMGiB") == ""
		isOf := At(words, i+1) == "of" && LeadingDigits(At(words, i+2)) > 0
		if isShare || isOf || slices.Contains([]string{"%", "%,"}, unit) {
			return true
		}
	}
	return false
}

// wordsOf returns the letters of a frame, which stay the same while its figures move.
func wordsOf(frame string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, frame)
}
