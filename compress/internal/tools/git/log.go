package git

import (
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// shortHash is long enough to stay unique among millions of objects.
const shortHash = 9

// A commitLog puts each commit's header on one line, above its whole message.
type commitLog struct {
	differ
	graph    bool
	oneline  bool // a hash and a subject head each patch or table
	headers  bool // the format is one of git's own
	maybeRaw bool // the output may yet turn out to be a blob
	raw      bool // it did
	emails   memo // an author's address is said once
}

func startLog(c engine.Call) engine.Compressor {
	if diffByWords(c) {
		return nil
	}
	shows := c.Name == "git show"
	patches := diffAsksForPatch(c) || shows && !c.HasFlag("--stat", "--name-only", "--name-status", "-s", "--no-patch")
	return &commitLog{
		differ:   differ{call: c, statsOnly: !patches},
		graph:    c.HasFlag("--graph"),
		oneline:  c.HasFlag("--oneline") && (patches || c.HasFlag("--stat")),
		headers:  !hasFormat(c),
		maybeRaw: shows && c.Alone && !c.Fragment && !c.HasFlag("--format", "--pretty", "--oneline"),
		emails:   memo{},
	}
}

func logMachine(c engine.Call) bool { return diffMachine(c) || hasFormat(c) }

// hasFormat reports a format other than those that git has for people.
func hasFormat(c engine.Call) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool {
		flag, format, attached := strings.Cut(arg, "=")
		setsFormat := flag == "--format" || flag == "--pretty" && attached
		return setsFormat && !slices.Contains([]string{"oneline", "short", "medium", "full", "fuller"}, format)
	})
}

func (g *commitLog) Fold(lines []string, out *engine.Sink) {
	if g.maybeRaw { // `git show ID` prints a file if the id is a blob's
		g.maybeRaw, g.raw = false, !scan.HasAnyPrefix(lines[0], "commit ", "tag ", "warning: ")
	}
	if g.raw {
		out.Quote(lines...)
		return
	}
	engine.FoldRecords(lines, out, g.takeCommit, g.takeOneline, g.takeGraphed, g.take)
}

// splitGraph parts a line into the edges that --graph drew and its text.
func (g *commitLog) splitGraph(line string) (edges, text string) {
	if !g.graph {
		return "", line
	}
	text = strings.TrimLeft(line, `*|/\_-. `)
	return line[:len(line)-len(text)], text
}

// takeGraphed claims the lines of a patch that stands beside a graph.
func (g *commitLog) takeGraphed(lines []string, out *engine.Sink) int {
	if !g.graph || !strings.HasPrefix(lines[0], "| ") {
		return 0
	}
	out.Within(g.commitRecord)
	out.Quote(lines[0])
	return 1
}

func (g *commitLog) takeOneline(lines []string, out *engine.Sink) int {
	_, text := g.splitGraph(lines[0])
	digits := scan.LeadingHex(text)
	inPatch := g.graph && !strings.Contains(lines[0][:len(lines[0])-len(text)], "*")
	if !g.oneline || inPatch || digits < 7 || !strings.HasPrefix(text[digits:], " ") {
		return 0
	}
	g.beginCommit(text, lines[:1], out)
	return 1
}

func (g *commitLog) beginCommit(name string, heading []string, out *engine.Sink) {
	g.differ = differ{call: g.call, statsOnly: g.statsOnly, commitRecord: &engine.Record{Name: name, Unit: "file"}}
	out.Begin(g.commitRecord, heading...)
}

func (g *commitLog) takeCommit(lines []string, out *engine.Sink) int {
	if !g.headers {
		return 0
	}
	if lines[0] == "" && !g.graph && g.left.done() && strings.HasPrefix(scan.At(lines, 1), "commit ") {
		return 1
	}
	edges, text := g.splitGraph(lines[0])
	id, ok := strings.CutPrefix(text, "commit ")
	digits := scan.LeadingHex(id)
	if !ok || digits < 7 || len(lines) < 2 {
		return 0
	}
	if digits > shortHash && !g.call.HasFlag("--no-abbrev", "--no-abbrev-commit", "--abbrev") {
		id = id[:shortHash] + id[digits:]
	}
	facts, turns, n := []string{edges + "commit " + id}, []string(nil), 1
	for ; n < len(lines); n++ {
		edges, text := g.splitGraph(lines[n])
		fact := g.fact(text)
		if fact == "" {
			break
		}
		facts = append(facts, fact)
		if strings.ContainsAny(edges, `/\_`) {
			turns = append(turns, strings.TrimRight(edges, " "))
		}
	}
	if n == 1 {
		return 0
	}
	message, length := parseMessage(lines[n:], len(edges))
	name, _, _ := strings.Cut(id, " ")
	heading := append([]string{strings.Join(facts, " ")}, turns...)
	if len(message) > 0 {
		subject := message[0]
		name += " " + strings.TrimSpace(subject[min(len(edges), len(subject)):])
		heading, message = append(heading, subject), message[1:]
	}
	g.beginCommit(name, heading, out)
	out.Quote(message...)
	return n + length
}

// fact shortens a line of a commit's header, or returns "" for any other.
func (g *commitLog) fact(text string) string {
	key, value, _ := strings.Cut(text, ": ")
	value = strings.TrimSpace(value)
	switch key {
	case "Merge":
		return "[merge of " + value + "]"
	case "Author":
		return g.person(value)
	case "Commit":
		return "[committed by " + g.person(value) + "]"
	case "Date", "AuthorDate", "CommitDate":
		when, err := time.Parse("Mon Jan 2 15:04:05 2006 -0700", value)
		if err != nil || g.call.HasFlag("--date") {
			return value
		}
		return when.Format("2006-01-02 15:04 -0700")
	}
	return ""
}

func (g *commitLog) person(text string) string {
	if name, email, ok := strings.Cut(text, " <"); ok && name != "" && !g.emails.isNews(name, email) {
		return name
	}
	return text
}

// parseMessage returns a message without the blank lines around it, and how many
// lines it had with them. The first margin bytes of each line are the graph's.
func parseMessage(lines []string, margin int) (message []string, n int) {
	blank := func(i int) bool {
		return i < len(lines) && len(lines[i]) <= margin && strings.Trim(lines[i], "| ") == ""
	}
	if !blank(0) {
		return nil, 0
	}
	for n = 1; n < len(lines) && len(lines[n]) >= margin && strings.HasPrefix(lines[n][margin:], "    "); n++ {
		text := lines[n]
		if len(text) == margin+4 {
			text = strings.TrimRight(text, " ")
		}
		message = append(message, text)
	}
	if blank(n) {
		n++
	}
	return message, n
}
