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
	isHeading := func(text string) bool { return strings.HasSuffix(text, ":") && paths.CouldBeName(text) }
	isName := func(text string) bool {
		return paths.CouldBeName(text) && !isHeading(text) && paths.ParentFolder(text) == ""
	}
	for len(lines) > 0 {
		text, n := lines[0], 1
		switch {
		case text == "" && isHeading(scan.At(lines, 1)):
		case isHeading(text):
			n += scan.RunLength(lines[1:], isName)
			names := paths.JoinNames(" ", lines[1:n])
			if len(names) > 0 {
				text, names = text+names[0], names[1:]
			}
			out.Quote(text)
			out.Quote(names...)
		case isName(text):
			n = scan.RunLength(lines, isName)
			out.Quote(paths.JoinNames("", lines[:n])...)
		case isPath(text):
			n = scan.RunLength(lines, func(text string) bool { return isPath(text) && !isHeading(text) })
			paths.Group(lines[:n], out)
		default:
			out.Pass(text)
		}
		lines = lines[n:]
	}
}

// An lsLong reduces each entry of a folder to its name, its size, and whatever
// is out of the ordinary or was asked for.
type lsLong struct {
	operands                       []string
	showTime, exactSize, showOwner bool
	onlyNamed                      bool // -d: no folder's contents are listed
	classified                     bool // -F: ls has marked the names itself
	showTotal                      bool

	inFolder   bool // a total has opened a folder's entries
	ownerKnown bool
	usualOwner string
}

func newLsLong(c engine.Call) *lsLong {
	// In a chain, the entries may be those of another ls, whose flags are unknown.
	return &lsLong{
		operands: slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool { return strings.HasPrefix(arg, "-") }),
		showTime: !c.Alone || c.FlagValue("--sort") == "time" ||
			c.HasFlag("-t", "-u", "-c", "-T", "-U", "--full-time", "--time", "--time-style"),
		exactSize:  !c.Alone || c.FlagValue("--sort") == "size" || c.HasFlag("-S", "--block-size"),
		showOwner:  c.HasFlag("-n", "--numeric-uid-gid"),
		onlyNamed:  c.HasFlag("-d", "--directory"),
		classified: c.HasFlag("-F", "--classify"),
		showTotal:  c.HasFlag("-s", "--size"),
	}
}

func (l *lsLong) Fold(lines []string, out *engine.Sink) {
	for len(lines) > 0 {
		total := 0
		if isLsTotal(lines[0]) {
			total, l.inFolder = 1, true
		}
		entries := scan.ParseRun(lines[total:], func(text string) (lsEntry, bool) {
			e, ok := parseLsEntry(text)
			return e, ok && !l.wasNamed(e)
		})
		if len(entries) == 0 {
			l.inFolder = total > 0
			out.Pass(lines[0])
			lines = lines[1:]
			continue
		}
		if l.showTotal {
			out.Put(lines[:total]...)
		}
		l.foldEntries(entries, out)
		lines = lines[total+len(entries):]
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
	if !l.ownerKnown {
		l.usualOwner, l.ownerKnown = lsUsualOwner(entries)
	}
	// An empty folder keeps its dots, or nothing at all would be shown.
	empty := !slices.ContainsFunc(entries, func(e lsEntry) bool { return !e.isDots() })
	for _, e := range entries {
		if e.isDots() && !empty {
			oddAccess := e.mode[2] != 'w' || e.mode[8] == 'w' || e.owner != l.usualOwner
			if strings.HasPrefix(e.name, "..") || !oddAccess {
				continue
			}
		}
		out.Quote(l.describe(e))
	}
}

// lsUsualOwner returns the owner of the most entries, if that is more than one.
func lsUsualOwner(entries []lsEntry) (owner string, ok bool) {
	counts := map[string]int{}
	for _, e := range entries {
		counts[e.owner]++
		if counts[e.owner] > counts[owner] {
			owner = e.owner
		}
	}
	return owner, counts[owner] > 1
}

func (l *lsLong) describe(e lsEntry) string {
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
	add(!e.hasUsualMode(), e.mode)
	add(l.showOwner || !l.ownerKnown || e.owner != l.usualOwner, e.owner)
	if kind == '-' && e.links != "1" {
		words = append(words, e.links, "links")
	}
	add(l.showTime, e.time)
	return strings.Join(words, " ")
}
