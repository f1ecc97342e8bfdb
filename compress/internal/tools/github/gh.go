package github

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

const (
	staleCut = "lines of earlier or unchanged status"
	// maxWatched bounds what is remembered of a watch.
	maxWatched = 4096
)

// A gh folds what gh prints when its output is no terminal.
type gh struct {
	jsonfold.Compressor
	markup markupStripper

	watching bool              // the same status is printed again and again
	shown    map[string]string // what earlier flushes showed of each check or job

	run        string // the id of the latest run
	annotation string // the latest message under a run's ANNOTATIONS
}

func startGh(c engine.Call) engine.Compressor {
	watching := c.Name == "gh run watch" || slices.Contains(c.Args, "--watch")
	json := jsonfold.Compressor{Call: c, Prune: cutBulk}
	markup := markupStripper{prompts: promptSet{}}
	return &gh{Compressor: json, markup: markup, watching: watching, shown: map[string]string{}}
}

func ghMachine(c engine.Call) bool {
	return c.Name == "gh api" || c.HasFlag("--jq", "-q", "--template", "-t")
}

func isStatusLine(text string) bool {
	_, isCheck := parseCheck(text)
	return isCheck || isRefresh(text) || isJob(text)
}

func isRefresh(text string) bool {
	return scan.HasAnyPrefix(text, "Refreshing run status every ", "Refreshing checks status every ") &&
		strings.HasSuffix(text, "to quit.")
}

func (g *gh) Fold(lines []string, out *engine.Sink) {
	if g.printsComments() {
		engine.FoldRecords(lines, out, g.TakeDocuments, g.takeComments)
		return
	}
	g.watching = g.watching || slices.ContainsFunc(lines, isRefresh)
	if g.watching {
		lines = withoutStaleRuns(lines, g.Call.Alone, out)
	}
	engine.FoldRecords(lines, out, g.takeChecks, g.takeRun, g.Take, g.forget)
}

// printsComments reports that any text in the output is what people and bots wrote.
func (g *gh) printsComments() bool {
	c := g.Call
	filter := c.FlagValue("--jq", "-q", "--template", "-t")
	isView := slices.Contains([]string{"gh pr view", "gh issue view", "gh release view", "gh discussion view"}, c.Name)
	plainView := isView && filter == "" && !c.HasFlag("--json")
	return c.Alone && (plainView || strings.Contains(filter, "body"))
}

// takeComments claims the rest as prose, so that a log which someone pasted is
// not folded as if it had just been printed.
func (g *gh) takeComments(lines []string, out *engine.Sink) int {
	var plain []string
	for rest := lines; len(rest) > 0; {
		end := slices.Index(rest, "--") // gh's line between comments
		comment := rest
		if end >= 0 {
			comment = rest[:end+1]
		}
		g.markup.generated = g.markup.generated || slices.ContainsFunc(comment, isHiddenMarker)
		plain, rest = append(plain, g.markup.strip(comment)...), rest[len(comment):]
		if end >= 0 {
			g.markup = markupStripper{fence: g.markup.fence, prompts: g.markup.prompts}
		}
	}
	saved := len(strings.Join(lines, "\n")) - len(strings.Join(plain, "\n"))
	// Fetched on its own, a text is about to be edited.
	if g.Call.FlagValue("--jq", "-q") == ".body" || saved < minCut || !out.Cut(saved, markupCut) {
		plain = lines
	}
	out.Quote(plain...)
	return len(lines)
}

// forget starts afresh at a strange line, after which another watch may follow.
func (g *gh) forget(lines []string, _ *engine.Sink) int {
	if len(g.shown) > 0 && !scan.IsBlank(lines[0]) && !isStep(lines[0]) {
		clear(g.shown)
	}
	return 0
}

// isUnchanged reports that status is the last that a watch showed of a part,
// and that its n lines are cut.
func (g *gh) isUnchanged(part, status string, n int, out *engine.Sink) bool {
	if !g.watching {
		return false
	}
	if g.shown[part] == status {
		return out.Cut(n, staleCut)
	}
	if len(g.shown) >= maxWatched {
		clear(g.shown)
	}
	g.shown[strings.Clone(part)] = strings.Clone(status)
	return false
}
