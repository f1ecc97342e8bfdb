package golang

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

const (
	// fewDownloads is how many modules are named rather than counted.
	fewDownloads = 3
	// packagesPerLine is large because their names share most of their text.
	packagesPerLine = 60
	// fewPackages is how many packages in which no test ran are named rather than counted.
	fewPackages = 3
	// minDurations is the fewest different durations whose packages share a line.
	minDurations = 3
)

// packageList joins the lines of packages that passed or have no tests.
type packageList struct {
	begun bool // a package has been listed
}

type packageResult struct{ verdict, path, remark string }

func parsePackage(text string) (r packageResult, ok bool) {
	if !scan.HasAnyPrefix(text, "ok  \t", "?   \t") {
		return r, false
	}
	fields := strings.Split(text, "\t")
	if len(fields) < 3 {
		return r, false
	}
	remark := strings.Replace(strings.Join(fields[2:], " "), "% of statements", "%", 1)
	return packageResult{strings.TrimSpace(fields[0]), fields[1], remark}, true
}

// isVerdictEcho reports a test binary's last word, if go says it again next.
func isVerdictEcho(lines []string) bool {
	switch lines[0] {
	case "PASS":
		return strings.HasPrefix(scan.At(lines, 1), "ok  \t")
	case "FAIL":
		return strings.HasPrefix(scan.At(lines, 1), "FAIL\t")
	}
	return lines[0] == "testing: warning: no tests to run" &&
		strings.HasSuffix(scan.At(lines, 2), " [no tests to run]")
}

func (p *packageList) take(lines []string, out *engine.Sink) (n int) {
	var results []packageResult
	for ; n < len(lines); n++ {
		if r, ok := parsePackage(lines[n]); ok {
			results = append(results, r)
		} else if !isVerdictEcho(lines[n:]) {
			break
		}
	}
	if len(results) == 1 && !p.begun { // alone, it is the run's summary
		p.begun = true
		out.Put(lines[slices.IndexFunc(lines, func(text string) bool { return strings.Contains(text, "\t") })])
		return n
	}
	p.begun = p.begun || len(results) > 0
	writePackages(results, out)
	if n == 0 && strings.HasPrefix(lines[0], "FAIL\t") {
		out.Alert(lines[0])
		return 1
	}
	return n
}

// writePackages says a verdict and remark once, with the packages that share them.
// A package whose tests ran keeps its name and its duration.
func writePackages(results []packageResult, out *engine.Sink) {
	if countDurations(results) >= minDurations {
		results = scan.Map(results, withDurationInName)
	}
	for _, like := range scan.GroupInOrder(results, func(r packageResult) string { return r.verdict + r.remark }) {
		if count := idleCount(like, len(results)); count != "" {
			out.Put(count)
			continue
		}
		for some := range slices.Chunk(like, packagesPerLine) {
			names := paths.BraceNames(scan.Map(some, func(r packageResult) string { return r.path }), "/")
			verdict, remark := some[0].verdict, some[0].remark
			if len(some) > 1 && remark != "" { // at the end, it would seem to be the last package's alone
				out.Put(verdict + " " + remark + ": " + names)
			} else {
				out.Put(strings.TrimSpace(verdict + " " + names + " " + remark))
			}
		}
	}
}

// idleCount returns the note for many like packages in which no test ran, or "".
// A list of nothing but packages without tests was probably picked out to be read.
func idleCount(like []packageResult, all int) string {
	switch {
	case len(like) <= fewPackages:
	case like[0].remark == "(cached)":
		return "[" + strconv.Itoa(len(like)) + " packages ok (cached)]"
	case like[0].remark == "[no test files]" && len(like) < all:
		return "[" + strconv.Itoa(len(like)) + " packages with no test files]"
	}
	return ""
}

func countDurations(results []packageResult) int {
	durations := map[string]bool{}
	for _, r := range results {
		if isTimed(r) {
			durations[r.remark] = true
		}
	}
	return len(durations)
}

// isTimed reports a remark that is a duration and no more, such as "0.016s".
func isTimed(r packageResult) bool {
	return scan.LeadingDigits(r.remark) > 0 && strings.TrimLeft(r.remark, "0123456789.") == "s"
}

func withDurationInName(r packageResult) packageResult {
	if isTimed(r) {
		r.path, r.remark = r.path+" "+r.remark, ""
	}
	return r
}

// downloads counts the modules that go fetches.
type downloads struct{ named, more int }

func (d *downloads) take(lines []string, out *engine.Sink) int {
	module, ok := strings.CutPrefix(lines[0], "go: downloading ")
	if !ok || !strings.Contains(module, " v") { // a toolchain is worth its line
		d.report(out)
		return 0
	}
	if d.named < fewDownloads {
		d.named++
		out.Put(lines[0])
	} else {
		d.more++
	}
	return 1
}

func (d *downloads) report(out *engine.Sink) {
	if d.more > 0 {
		out.Put("[downloading " + strconv.Itoa(d.more) + " more]")
		d.more = 0
	}
}
