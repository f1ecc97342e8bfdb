package github

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A check is a row of gh pr checks.
type check struct{ text, name, state, link, description string }

func parseCheck(text string) (c check, ok bool) {
	name, rest, _ := strings.Cut(text, "\t")
	if !scan.HasAnyPrefix(rest, "pass\t", "fail\t", "pending\t", "skipping\t", "cancel\t") {
		return c, false
	}
	cells := append(strings.SplitN(rest, "\t", 4), "")
	if len(cells) < 4 || scan.LeadingDigits(cells[1]) == 0 {
		return c, false
	}
	c = check{text, name, cells[0], cells[2], cells[3]}
	return c, c.link == "" || strings.HasPrefix(c.link, "http")
}

func (c check) isQuiet() bool { return c.state == "pass" || c.state == "skipping" }

// takeChecks takes a table of checks, or all the tables of a watch.
func (g *gh) takeChecks(lines []string, out *engine.Sink) int {
	var checks []check
	named := map[string]bool{}
	n, lastFrame := 0, 0
	for ; n < len(lines); n++ {
		if c, ok := parseCheck(lines[n]); ok {
			if named[c.name] && !g.watching {
				break // perhaps the table of another pull request
			}
			checks, named[c.name] = append(checks, c), true
		} else if isRefresh(lines[n]) {
			lastFrame = len(checks)
		} else if lines[n] != "" || !isRefresh(scan.At(lines, n-1)) {
			break
		}
	}
	if g.watching {
		latest := latestChecks(checks, lastFrame)
		if stale := len(checks) - len(latest); stale > 0 && out.Cut(stale, staleCut) {
			checks = latest
		}
		checks = slices.DeleteFunc(checks, func(c check) bool { return g.isUnchanged(c.name+c.link, c.text, 1, out) })
	}
	writeChecks(checks, out)
	return n
}

// latestChecks leaves out each row that a later one brings up to date. A result
// gives way only to the same job's, so one pull request cannot hide another's.
func latestChecks(checks []check, lastFrame int) (latest []check) {
	names, jobs := map[string]bool{}, map[[3]string]bool{}
	for i, c := range slices.Backward(checks) {
		job := [3]string{c.name, c.state, c.link}
		outdated := c.state == "pending" && (i < lastFrame || names[c.name])
		if !jobs[job] && !outdated {
			latest = append(latest, c)
		}
		jobs[job] = true
		names[c.name] = names[c.name] || c.state != "pending"
	}
	slices.Reverse(latest)
	return latest
}

// writeChecks shows the rows that need attention, and only names the others.
func writeChecks(checks []check, out *engine.Sink) {
	names := map[string][]string{}
	quiet := 0
	for _, c := range checks {
		if c.isQuiet() {
			if c.description != "" {
				c.name += " (" + c.description + ")"
			}
			names[c.state] = append(names[c.state], c.name)
			quiet++
		}
	}
	byName := quiet >= minQuietResults && out.Cut(quiet, resultsCut)
	for _, c := range checks {
		switch text := strings.TrimRight(c.text, "\t"); {
		case c.state == "fail":
			out.Alert(text)
		case !byName || !c.isQuiet():
			out.Quote(text)
		}
	}
	if byName {
		nameChecks("passed", names["pass"], out)
		nameChecks("skipped", names["skipping"], out)
	}
}

func nameChecks(outcome string, names []string, out *engine.Sink) {
	if len(names) > 0 {
		count := english.Plural(len(names), "check", "")
		out.Quote("[" + count + " " + outcome + ": " + strings.Join(names, "; ") + "]")
	}
}
