package files

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// An lsEntry is one line of a long listing.
type lsEntry struct {
	numbers string // the inode and the blocks, if a flag asked for them
	mode    string
	links   string
	owner   string // with the group, as far as they are shown
	size    string // for a device, its two numbers
	time    string
	name    string // with a link's target
}

// lsMaxColumns is how many words can stand before a name.
const lsMaxColumns = 14

// parseLsEntry finds the columns by their shape, since flags, systems and
// locales each change their number.
func parseLsEntry(text string) (e lsEntry, ok bool) {
	var wordSpace [lsMaxColumns]string
	var ends [lsMaxColumns]int
	words := wordSpace[:0]
	for at := 0; at < len(text) && len(words) < lsMaxColumns; at++ {
		start := at
		for at < len(text) && text[at] != ' ' {
			at++
		}
		if at > start {
			ends[len(words)] = at
			words = append(words, text[start:at])
		}
	}
	mode := scan.RunLength(words, isLsSize)
	if mode > 2 || mode+4 >= len(words) || !isLsMode(words[mode]) || !scan.IsNumber(words[mode+1]) {
		return e, false
	}
	e = lsEntry{numbers: strings.Join(words[:mode], " "), mode: words[mode], links: words[mode+1]}
	for size := mode + 2; size+2 < len(words); size++ {
		n := lsTimeWords(words[size+1:])
		if n == 0 || !isLsSize(words[size]) {
			continue
		}
		end := ends[size+n]
		// A year is padded to the width of a time, in some locales on its right.
		padded := scan.IsNumber(words[size+n]) && ends[size+n-1]+len(" 2006") == end && strings.HasPrefix(text[end:], "  ")
		if n == 1 || n == 3 && padded && !strings.Contains(words[size+1], "-") {
			end++
		}
		if end+1 >= len(text) || text[end] != ' ' {
			return e, false
		}
		owners := words[mode+2 : size]
		e.size = words[size]
		if last := len(owners) - 1; last >= 0 && strings.HasSuffix(owners[last], ",") {
			e.size, owners = owners[last]+" "+e.size, owners[:last]
		}
		e.owner, e.time, e.name = strings.Join(owners, ":"), strings.Join(words[size+1:size+1+n], " "), text[end+1:]
		return e, true
	}
	return e, false
}

func isLsMode(s string) bool {
	return (len(s) == 10 || len(s) == 11 && strings.IndexByte("@+.", s[10]) >= 0) &&
		strings.IndexByte("-dlcbps", s[0]) >= 0 && strings.Trim(s[1:10], "-rwxsStT") == ""
}

func isLsSize(s string) bool {
	return scan.LeadingDigits(s) > 0 && strings.Trim(s, "0123456789.,BkKMGTPEi") == ""
}

// lsTimeWords counts the words at the start that are a date and time.
func lsTimeWords(w []string) int {
	followedBy := func(i int, shapes ...string) bool { return i+1 < len(w) && hasDigitShape(w[i], shapes...) }
	if hasDigitShape(w[0], "0000-00-00", "00-00") {
		switch {
		case followedBy(1, "00:00:00", "00:00:00.000000000") && followedBy(2, "+0000", "-0000"):
			return 3
		case followedBy(1, "00:00"):
			return 2
		case len(w[0]) > len("00-00"):
			return 1
		}
		return 0
	}
	isDay := func(s string) bool { return hasDigitShape(s, "0", "00", "0.", "00.") }
	isMonth := func(s string) bool { return !isLsSize(s) && !strings.ContainsAny(s, ":-") }
	switch {
	case len(w) < 4, !isMonth(w[0]) && !isMonth(w[1]), !isDay(w[0]) && !isDay(w[1]):
		return 0
	case followedBy(2, "00:00", "0000"):
		return 3
	case followedBy(2, "00:00:00") && followedBy(3, "0000"):
		return 4
	}
	return 0
}

// hasDigitShape reports whether s is one of the shapes, in which 0 is any digit.
func hasDigitShape(s string, shapes ...string) bool {
	return slices.ContainsFunc(shapes, func(shape string) bool {
		if len(s) != len(shape) {
			return false
		}
		for i := range len(s) {
			if s[i] != shape[i] && (shape[i] != '0' || !scan.IsDigit(s[i])) {
				return false
			}
		}
		return true
	})
}

// isLsTotal reports the line that opens a folder's long listing.
func isLsTotal(text string) bool {
	word, size, _ := strings.Cut(text, " ")
	switch word {
	case "total", "insgesamt", "totale", "totaal", "totalt", "razem", "итого", "合計", "总计", "总用量", "합계":
		return isLsSize(size)
	}
	return false
}
