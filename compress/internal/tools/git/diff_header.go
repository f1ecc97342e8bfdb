package git

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// A diffFile is what the header of one file's diff says.
type diffFile struct {
	name  string
	from  string // the file that it is compared with, if that has another name
	facts []string
}

func (f diffFile) heading() string {
	text := "diff " + f.name
	if f.from != "" {
		text = "diff " + quotedIfSpaced(f.from) + " " + quotedIfSpaced(f.name)
	}
	if len(f.facts) > 0 {
		text += " [" + strings.Join(f.facts, ", ") + "]"
	}
	return text
}

// owns reports a line of f's header, which a flush may have parted from the rest.
func (f diffFile) owns(text string) bool {
	return isDiffIndex(text) || scan.HasAnyPrefix(text, "--- ", "+++ ") && strings.HasSuffix(text, f.name)
}

func isGitDiffLine(text string) bool { return scan.HasAnyPrefix(text, "diff --git ", "diff --cc ") }

func isDiffIndex(text string) bool {
	ids, ok := strings.CutPrefix(text, "index ")
	return ok && strings.Contains(ids, "..") && strings.Trim(ids, "0123456789abcdef., ") == ""
}

// parseDiffHeader reads the header at the start of lines, and returns its length.
func parseDiffHeader(lines []string) (diffFile, int) {
	switch {
	case isGitDiffLine(lines[0]):
		return parseGitHeader(lines)
	case strings.HasPrefix(lines[0], "diff -"):
		// diff -r repeats its command line above each pair of files.
		if f, n := parsePlainHeader(lines[1:]); n > 0 && strings.HasSuffix(lines[0], f.name) {
			return f, n + 1
		}
	}
	return parsePlainHeader(lines)
}

func parsePlainHeader(lines []string) (f diffFile, n int) {
	if !isDiffNamePair(lines) || !strings.HasPrefix(scan.At(lines, 2), "@@ -") {
		return f, 0
	}
	from, fromTime, _ := strings.Cut(lines[0][4:], "\t")
	name, nameTime, _ := strings.Cut(lines[1][4:], "\t")
	f.name = readableName(name)
	if from != name {
		f.from = readableName(from)
	}
	// diff -N dates an absent file to the epoch, in local time.
	if scan.HasAnyPrefix(fromTime, "1970-01-01", "1969-12-31") && strings.HasPrefix(lines[2], "@@ -0,0 ") {
		f.facts = append(f.facts, "new file")
	}
	if scan.HasAnyPrefix(nameTime, "1970-01-01", "1969-12-31") && strings.Contains(lines[2], " +0,0 @@") {
		f.facts = append(f.facts, "deleted file")
	}
	return f, 2
}

func isDiffNamePair(lines []string) bool {
	return len(lines) > 1 && strings.HasPrefix(lines[0], "--- ") && strings.HasPrefix(lines[1], "+++ ")
}

func parseGitHeader(lines []string) (f diffFile, n int) {
	names, combined := strings.CutPrefix(lines[0], "diff --cc ")
	if combined {
		f.name, f.facts = readableName(names), []string{"combined diff of a merge"}
	} else {
		names = strings.TrimPrefix(names, "diff --git ")
		f.name = sharedName(names)
	}
	for n = 1; n < len(lines); {
		length := f.read(lines[n:])
		if length == 0 {
			break
		}
		n += length
	}
	if f.name == "" { // two names and no rename, as with --no-index
		f.name = names
	}
	if isDiffNamePair(lines[n:]) {
		n += 2
	}
	return f, n
}

// read notes the fact at the start of lines, and returns how many lines said it.
func (f *diffFile) read(lines []string) int {
	text, next := lines[0], scan.At(lines, 1)
	last := scan.AfterLast(text, ' ')
	switch {
	case isDiffIndex(text):
		if last == "120000" {
			f.facts = append(f.facts, "symlink")
		}
	case strings.HasPrefix(text, "new file mode "):
		f.facts = append(f.facts, "new file"+oddMode(last))
	case strings.HasPrefix(text, "deleted file mode "):
		f.facts = append(f.facts, "deleted file"+oddMode(last))
	case strings.HasPrefix(text, "old mode ") && strings.HasPrefix(next, "new mode "):
		f.facts = append(f.facts, "mode "+last+" -> "+strings.TrimPrefix(next, "new mode "))
		return 2
	case strings.HasPrefix(text, "Binary files ") && last == "differ":
		f.facts = append(f.facts, "binary")
	case strings.HasPrefix(text, "similarity index ") && len(lines) > 2:
		return f.readMove(last, next, lines[2])
	default:
		return 0
	}
	return 1
}

func (f *diffFile) readMove(similarity, fromLine, toLine string) int {
	for _, verb := range [...][2]string{{"rename", "renamed"}, {"copy", "copied"}} {
		from, hasFrom := strings.CutPrefix(fromLine, verb[0]+" from ")
		to, hasTo := strings.CutPrefix(toLine, verb[0]+" to ")
		if hasFrom && hasTo {
			f.from, f.name = readableName(from), readableName(to)
			f.facts = append(f.facts, verb[1], similarity+" similar")
			return 3
		}
	}
	return 0
}

const ordinaryMode = "100644"

// oddMode names any mode but an ordinary file's.
func oddMode(mode string) string {
	if mode == ordinaryMode {
		return ""
	}
	return " mode " + mode
}

// sharedName returns the file of "a/NAME b/NAME", or "" if the names differ.
// A name may hold spaces, so only the middle tells where the first one ends.
func sharedName(names string) string {
	middle := len(names) / 2
	if len(names)%2 == 0 || names[middle] != ' ' {
		return ""
	}
	from, to := readableName(names[:middle]), readableName(names[middle+1:])
	if from == to {
		return to
	}
	quote := ""
	if strings.HasPrefix(to, `"`) && strings.HasPrefix(from, `"`) {
		quote, from, to = `"`, from[1:], to[1:]
	}
	// Besides a/ and b/, the prefixes of diff.mnemonicPrefix, and those of -R.
	prefixed := func(name string) bool {
		return len(name) > 2 && name[1] == '/' && strings.ContainsAny(name[:1], "abciow")
	}
	if prefixed(from) && prefixed(to) && from[1:] == to[1:] {
		return quote + to[2:]
	}
	return ""
}
