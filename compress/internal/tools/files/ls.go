package files

import (
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

func startLs(c engine.Call) engine.Compressor {
	switch {
	case c.HasFlag("-Z", "--context", "--author", "-O", "-@", "-e", "-D", "--dired",
		"-Q", "--quote-name", "--quoting-style", "-b", "--escape"),
		strings.HasPrefix(c.FlagValue("--time-style"), "+"):
		return nil // columns that were asked for, or that cannot be told from a name
	case c.HasFlag("-l", "-g", "-o", "-n", "--numeric-uid-gid", "--full-time"),
		c.FlagValue("--format") == "long", c.FlagValue("--format") == "verbose":
		return newLsLong(c)
	case !c.Alone || c.HasFlag("-C", "-x", "-m", "-s", "--size", "-i", "--inode", "--format", "--help", "--version"):
		return paths.List{}
	}
	return engine.FoldFunc(foldLsNames)
}

// foldLsNames sets the names of a short listing side by side, after their
// folder's heading if they have one.
func foldLsNames(lines []string, out *engine.Sink) {
	isPath := paths.List{OnlyPaths: true}.IsPath
	isName := func(text string) bool {
		return paths.CouldBeName(text) && !isLsHeading(text) && paths.ParentFolder(text) == ""
	}
	for len(lines) > 0 {
		text, n := lines[0], 1
		switch {
		case text == "" && isLsHeading(scan.At(lines, 1)):
		case isLsHeading(text):
			n += scan.RunLength(lines[1:], isName)
			out.Begin(lsRecord(text, n-1))
			if n == 1 {
				out.Quote(text)
			}
			out.Quote(paths.JoinNames(text+" ", lines[1:n])...)
			out.Within(nil)
		case isName(text):
			n = scan.RunLength(lines, isName)
			out.Quote(paths.JoinNames("", lines[:n])...)
		case isPath(text):
			n = scan.RunLength(lines, func(text string) bool { return isPath(text) && !isLsHeading(text) })
			paths.Listing{Lines: lines[:n], Paths: lines[:n], KeepOrder: true}.Write(out)
		default:
			out.Pass(text)
		}
		lines = lines[n:]
	}
}

// lsRecord returns the record of the folder that heading, as in "src:", opens.
func lsRecord(heading string, names int) *engine.Record {
	folder := strings.TrimRight(heading, ":/") + "/"
	return &engine.Record{Name: folder, Count: names, Unit: "name", Rank: engine.RankOf(folder)}
}

func isLsHeading(text string) bool { return strings.HasSuffix(text, ":") && paths.CouldBeName(text) }

// lsGlance is the most entries, with . and .., of a lone listing of the current
// folder that no blank line ends.
const lsGlance = 4

// An lsLong reduces each entry of a folder to its name, its size, and whatever
// is out of the ordinary or was asked for.
type lsLong struct {
	operands                       []string
	showTime, exactSize, showOwner bool
	onlyNamed                      bool // -d: no folder's contents are listed
	classified                     bool // -F: ls has marked the names itself
	showTotal                      bool
	bounded                        bool // a folder's entries stand between blank lines

	inFolder bool // a total has opened a folder's entries
}

func newLsLong(c engine.Call) *lsLong {
	operands := slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") })
	// A command that runs alone may still be a part of the agent's command line. Of two
	// listings there, one usually names its folder, so that one marks where it starts and ends.
	oneOfSeveral := !c.Alone || len(operands) > 0 || c.HasFlag("-R", "--recursive")
	// In a chain, the entries may be those of another ls, whose flags are unknown.
	return &lsLong{
		operands: operands,
		bounded:  oneOfSeveral,
		showTime: !c.Alone || c.FlagValue("--sort") == "time" ||
			c.HasFlag("-t", "-u", "-c", "-T", "-U", "--full-time", "--time", "--time-style"),
		exactSize:  !c.Alone || c.FlagValue("--sort") == "size" || c.HasFlag("-S", "--block-size"),
		showOwner:  c.HasFlag("-n", "--numeric-uid-gid"),
		onlyNamed:  c.HasFlag("-d", "--directory"),
		classified: c.HasFlag("-F", "--classify"),
		showTotal:  !c.Alone || c.HasFlag("-s", "--size"),
	}
}

func (l *lsLong) Fold(lines []string, out *engine.Sink) {
	for len(lines) > 0 {
		// A folder's entries follow its total, and that may follow its name.
		named := isLsHeading(lines[0]) && isLsTotal(scan.At(lines, 1))
		opening := 0
		switch {
		case named:
			opening, l.inFolder = 2, true
		case isLsTotal(lines[0]):
			opening, l.inFolder = 1, true
		}
		entries := scan.ParseRun(lines[opening:], func(text string) (lsEntry, bool) {
			e, ok := parseLsEntry(text)
			return e, ok && !l.wasNamed(e)
		})
		if len(entries) == 0 {
			l.inFolder = opening > 0
			out.Pass(lines[0])
			lines = lines[1:]
			continue
		}
		n := opening + len(entries)
		out.From(lines[:n])
		if named {
			out.Begin(lsRecord(lines[0], len(entries)), lines[0])
		}
		switch {
		case opening > 0 && l.showTotal:
			out.Put(lines[opening-1])
		case opening > 0 && l.bounded && !named:
			out.Quote("")
		}
		l.foldEntries(entries, out)
		lines = lines[n:]
		closed := len(lines) > 0 && lines[0] == ""
		needsEnd := l.bounded || len(entries) > lsGlance
		if l.inFolder && needsEnd && !closed {
			out.Quote("")
		}
		out.From(nil)
		out.Within(nil)
	}
}

// wasNamed reports a file that was itself an operand. Listing one is a question
// about its mode, owner, size or time, so its line stays whole.
func (l *lsLong) wasNamed(e lsEntry) bool {
	name, _, _ := strings.Cut(e.name, " -> ")
	if paths.ParentFolder(name) != "" {
		return true
	}
	if l.inFolder {
		return false
	}
	return l.onlyNamed || slices.ContainsFunc(l.operands, func(operand string) bool {
		matched, _ := path.Match(operand, strings.TrimRight(name, "*@"))
		return matched || operand == name || strings.ContainsAny(operand, "$`{")
	})
}

func (l *lsLong) foldEntries(entries []lsEntry, out *engine.Sink) {
	usual := usualOf(entries)
	if l.showTime {
		usual.time = ""
	}
	if l.showOwner {
		usual.owner = ""
	}
	// An empty folder keeps its dots, or nothing at all would be shown.
	if slices.ContainsFunc(entries, func(e lsEntry) bool { return !e.isDots() }) {
		entries = slices.DeleteFunc(entries, func(e lsEntry) bool {
			oddAccess := e.mode[2] != 'w' || e.mode[8] == 'w' || e.owner != usual.owner
			return e.isDots() && (strings.HasPrefix(e.name, "..") || !oddAccess)
		})
	}
	out.Alert(usual.note(entries)...)
	for _, e := range entries {
		out.Quote(l.describe(e, usual))
	}
}

func (l *lsLong) describe(e lsEntry, usual lsUsual) string {
	words := make([]string, 0, 8)
	add := func(wanted bool, word string) {
		if wanted && word != "" {
			words = append(words, word)
		}
	}
	kind, size := e.mode[0], e.size
	if !l.exactSize {
		size = lsShortSize(size)
	}
	add(true, e.numbers)
	add(true, e.markedName(l.classified))
	add(kind == '-' || kind == 'c' || kind == 'b', size)
	add(!usual.hasMode(e), e.mode)
	add(e.owner != usual.owner, e.owner)
	if kind == '-' && e.links != "1" {
		words = append(words, e.links, "links")
	}
	// "2 Mar 4" would read as one date. The size gets no unit, since BLOCK_SIZE may have changed that.
	date := e.time
	if last := scan.At(words, len(words)-1); scan.LeadingDigits(last) == len(last) {
		date = "(" + date + ")"
	}
	add(!usual.hasTime(e), date)
	return strings.Join(words, " ")
}
