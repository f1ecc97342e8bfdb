package golang

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

const (
	// slowGoPackage is the duration from which that of a passing package stays.
	slowGoPackage = 5 * time.Second
	// fewDownloads is how many modules are named rather than counted.
	fewDownloads = 3
	// packagesPerLine is large because their names share most of their text.
	packagesPerLine = 60
)

// goPackages joins the lines of packages that passed or have no tests.
type goPackages struct {
	root string // the start that all packages so far share, and that has been shown
}

type goPackageResult struct{ verdict, path, remark string }

func parseGoPackage(text string) (r goPackageResult, ok bool) {
	if !scan.HasAnyPrefix(text, "ok  \t", "?   \t") {
		return r, false
	}
	fields := strings.Split(text, "\t")
	if len(fields) < 3 {
		return r, false
	}
	remark := strings.Replace(strings.Join(fields[2:], " "), "% of statements", "%", 1)
	if took, rest, _ := strings.Cut(remark, " "); isQuickGoPackage(took) {
		remark = rest
	}
	return goPackageResult{strings.TrimSpace(fields[0]), fields[1], remark}, true
}

func isQuickGoPackage(took string) bool {
	d, err := time.ParseDuration(took)
	return err == nil && d < slowGoPackage
}

// isGoVerdictEcho reports a test binary's last word, if go says it again next.
func isGoVerdictEcho(lines []string) bool {
	return len(lines) > 1 && (lines[0] == "PASS" && strings.HasPrefix(lines[1], "ok  \t") ||
		lines[0] == "FAIL" && strings.HasPrefix(lines[1], "FAIL\t")) ||
		len(lines) > 2 && lines[0] == "testing: warning: no tests to run" && strings.HasSuffix(lines[2], " [no tests to run]")
}

func (p *goPackages) take(lines []string, out *engine.Sink) (n int) {
	var results []goPackageResult
	for ; n < len(lines); n++ {
		if r, ok := parseGoPackage(lines[n]); ok {
			results = append(results, r)
		} else if !isGoVerdictEcho(lines[n:]) {
			break
		}
	}
	if len(results) == 1 && p.root == "" { // alone, it is the run's summary
		p.root = strings.Clone(results[0].path)
		out.Put(lines[slices.IndexFunc(lines, func(text string) bool { return strings.Contains(text, "\t") })])
		return n
	}
	for _, like := range scan.GroupInOrder(results, func(r goPackageResult) string { return r.verdict + r.remark }) {
		for some := range slices.Chunk(like, packagesPerLine) {
			out.Put(strings.TrimSpace(some[0].verdict + " " + p.names(some) + " " + some[0].remark))
		}
	}
	if n == 0 && strings.HasPrefix(lines[0], "FAIL\t") {
		out.Alert(lines[0])
		return 1
	}
	return n
}

// names lists packages, without the module's path once that has been shown.
func (p *goPackages) names(results []goPackageResult) string {
	if p.root == "" && len(results) > 1 && strings.HasPrefix(results[1].path, results[0].path+"/") {
		p.root = strings.Clone(results[0].path)
		return results[0].path + ", " + p.names(results[1:])
	}
	packages := make([]string, len(results))
	root := p.root
	for i, r := range results {
		packages[i], root = r.path, paths.SharedStart(root, r.path, "/")
	}
	for _, folder := range [...]string{"/cmd/", "/internal/", "/pkg/"} {
		if at := strings.Index(root+"/", folder); at >= 0 {
			root = root[:at]
		}
	}
	// A host and an owner alone may be shared by different modules.
	if !strings.Contains(root, "/") || strings.HasPrefix(root, "github.com/") && strings.Count(root, "/") < 2 {
		p.root = strings.Clone(packages[0])
		return paths.BraceNames(packages, "/")
	}
	p.root = root
	for i, path := range packages {
		if path != root {
			packages[i] = "…" + path[len(root):] // three dots would read as go's wildcard
		}
	}
	return paths.BraceNames(packages, "/")
}

// goDownloads counts the modules that go fetches.
type goDownloads struct{ named, more int }

func (d *goDownloads) take(lines []string, out *engine.Sink) int {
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

func (d *goDownloads) report(out *engine.Sink) {
	if d.more > 0 {
		out.Put("go: downloading " + strconv.Itoa(d.more) + " more")
		d.more = 0
	}
}
