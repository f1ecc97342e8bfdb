package files

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/logs"
	"github.com/rtk/rtk/compress/internal/shape/paths"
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
		isYear := n == 3 && scan.IsNumber(words[size+n]) && !strings.Contains(words[size+1], "-")
		padded := isYear && ends[size+n-1]+len(" 2006") == end && strings.HasPrefix(text[end:], "  ")
		if n == 1 || padded {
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
	sized := len(s) == 10 || len(s) == 11 && strings.IndexByte("@+.", s[10]) >= 0
	return sized && strings.IndexByte("-dlcbps", s[0]) >= 0 && strings.Trim(s[1:10], "-rwxsStT") == ""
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
		return len(s) == len(shape) && logs.StartsWithShape(s, shape)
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

func (e lsEntry) isDots() bool {
	name := strings.TrimSuffix(e.name, "/")
	return name == "." || name == ".."
}

// hasCommonMode reports the modes that the two common umasks give. An access
// list (+) is unusual; attributes (@) and a security context (.) are not, as
// the systems that have them give them to nearly every file.
func (e lsEntry) hasCommonMode() bool {
	switch e.plainMode() {
	case "-rw-r--r--", "-rw-rw-r--", "-rwxr-xr-x", "-rwxrwxr-x", "drwxr-xr-x", "drwxrwxr-x", "lrwxrwxrwx", "lrwxr-xr-x":
		return true
	}
	return false
}

func (e lsEntry) plainMode() string { return strings.TrimRight(e.mode, "@.") }

// markedName marks folders and executables as ls -F does.
func (e lsEntry) markedName(classified bool) string {
	switch e.mode[0] {
	case 'd':
		return paths.QuoteName(strings.TrimSuffix(e.name, "/")) + "/"
	case 'l':
		// A link's size is its target's length, which tells the real arrow from
		// one in a name.
		const arrow = " -> "
		length, _ := strconv.Atoi(e.size)
		at := len(e.name) - length - len(arrow)
		if at > 0 && at < len(e.name) && strings.HasPrefix(e.name[at:], arrow) {
			return paths.QuoteName(e.name[:at]) + arrow + paths.QuoteName(e.name[at+len(arrow):])
		}
		return e.name
	case '-':
		if !strings.ContainsAny(e.mode, "xst") {
			break
		}
		if classified {
			return paths.QuoteName(strings.TrimSuffix(e.name, "*")) + "*"
		}
		return paths.QuoteName(e.name) + "*"
	}
	return paths.QuoteName(e.name)
}

// lsShortSize writes a number of bytes as ls -h does: rounded up, and with a
// decimal only below ten.
func lsShortSize(size string) string {
	bytes, err := strconv.ParseUint(size, 10, 64)
	if err != nil || bytes < 1024 {
		return size
	}
	n, units := float64(bytes)/1024, "KMGTPE"
	for math.Ceil(n) >= 1024 {
		n, units = n/1024, units[1:]
	}
	if tenths := math.Ceil(n * 10); tenths < 100 {
		return strconv.FormatFloat(tenths/10, 'f', 1, 64) + units[:1]
	}
	return strconv.Itoa(int(math.Ceil(n))) + units[:1]
}
