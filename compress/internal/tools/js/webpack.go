package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const (
	webpackProgress = "<s> [webpack.Progress] "
	webpackSize     = `[\d.]+ (bytes|[KMG]iB)`
)

var (
	webpackVerdict = scan.Lazy(`(^|: | \()webpack \d\S* compiled |^\S+ \(webpack \d\S*\) compiled `)
	webpackModule  = scan.Lazy(`^ *(\w+ modules ` + webpackSize + `|modules (by|with) .* ` + webpackSize +
		`|\+ \d+ modules?$|\S.* ` + webpackSize + ` .*\[(built|code generated)\])`)
	webpackTitle  = scan.Lazy(`^(ERROR|WARNING)(\[\w+\])? in `)
	webpackPlace  = scan.Lazy(`^(\S+) (\d+:\d+)(-[\d:]+)?$`)
	tsLoaderPlace = scan.Lazy(`^\[tsl\] \w+ in (.+)\((\d+),(\d+)\)$`)
)

// webpack folds the statistics that end a build.
type webpack struct {
	findings     diag.Report
	wantsModules bool
	cutting      bool // a notice is due anyway, so even a short list is worth cutting
}

func startWebpack(c engine.Call) engine.Compressor {
	asks := scan.StartsWith("--stats-modules", "--stats-reasons", "--stats-logging", "--display-modules")
	return &webpack{wantsModules: slices.ContainsFunc(c.BehindScript().Args, asks)}
}

func isWebpackLine(text string) bool {
	return isWebpackVerdict(text) || strings.HasPrefix(text, webpackProgress) ||
		strings.HasSuffix(text, " [built] [code generated]")
}

func isWebpackVerdict(text string) bool {
	return strings.Contains(text, "webpack ") && webpackVerdict.Matches(text)
}

func (w *webpack) Fold(lines []string, out *engine.Sink) {
	parse := func(lines []string) (diag.Diagnostic, int) { return parseWebpackProblem(lines, out) }
	takeProgress := tally.TakeProgressLines(scan.StartsWith(webpackProgress))
	engine.FoldRecords(lines, out, takeProgress, w.takeInternals, w.findings.Take(parse), takeWebpackVerdict)
}

func (w *webpack) Finish(out *engine.Sink) { w.findings.Finish(out) }

func takeWebpackVerdict(lines []string, out *engine.Sink) int {
	if !isWebpackVerdict(lines[0]) {
		return 0
	}
	out.Alert(lines[0])
	return 1
}

// takeInternals cuts the list of modules, and webpack's log of its own work.
func (w *webpack) takeInternals(lines []string, out *engine.Sink) int {
	n := max(webpackModulesLength(lines), webpackLogLength(lines))
	if n == 0 {
		return 0
	}
	worthCutting := !w.wantsModules && (n >= minCutAssets || w.cutting)
	if worthCutting && out.Cut(n, "lines about modules and webpack's own work") {
		w.cutting = true
	} else {
		out.Put(lines[:n]...)
	}
	return n
}

// webpackModulesLength measures a list of modules, each with the details that are indented below it.
func webpackModulesLength(lines []string) (n int) {
	for n < len(lines) && isWebpackModule(lines[n]) {
		depth := scan.IndentOf(lines[n])
		n += 1 + scan.RunLength(lines[n+1:], func(text string) bool { return scan.IndentOf(text) > depth })
	}
	return n
}

func isWebpackModule(text string) bool {
	return scan.ContainsAnyOf(text, "module", "[built]", "[code generated]") && webpackModule.Matches(text)
}

// webpackLogLength measures a log of timings and statistics. One with a warning or an error is none.
func webpackLogLength(lines []string) int {
	if !strings.HasPrefix(lines[0], "LOG from webpack.") {
		return 0
	}
	n := 1 + scan.RunLength(lines[1:], scan.StartsWith("<t> ", "    ", "+ "))
	if n == len(lines) || lines[n] != "" {
		return 0
	}
	return n + 1
}

// parseWebpackProblem reads an error or warning that has a place, up to the next one or the verdict.
func parseWebpackProblem(lines []string, out *engine.Sink) (d diag.Diagnostic, n int) {
	if !scan.HasAnyPrefix(lines[0], "ERROR", "WARNING") {
		return d, 0
	}
	title := webpackTitle.Groups(lines[0])
	n = failureLength(lines, func(text string) bool {
		return webpackTitle.Matches(text) || isWebpackVerdict(text) || strings.HasSuffix(text, " that is not shown.")
	})
	if title == nil || n < 2 {
		return d, 0
	}
	body := lines[1:scan.Trailing(lines[:n], n, scan.IsBlank)]
	if place := webpackPlace.Groups(lines[0][len(title[0]):]); place != nil && len(body) > 0 {
		d.File, d.Place = place[1], place[2]
	} else if at := slices.IndexFunc(body[:min(2, len(body))], tsLoaderPlace.Matches); at >= 0 && at+1 < len(body) {
		place := tsLoaderPlace.Groups(body[at])
		d.File, d.Place, body = place[1], place[2]+":"+place[3], body[at+1:]
	} else {
		return d, 0
	}
	d.Message, d.Minor = title[1]+" "+scan.Unindent(body[0]), title[1] == "WARNING"
	body = stack.Fold(withoutResolverSteps(body[1:], out))
	// The source and the chain of imports belong to this place alone.
	own := scan.RunLength(body, func(text string) bool {
		return !isNumberedSource(text) && !strings.HasPrefix(text, " @ ")
	})
	d.Detail, d.Sequel = body[:own:own], body[own:]
	return d, n
}

// withoutResolverSteps cuts the list of every path at which a missing module was looked for.
func withoutResolverSteps(body []string, out *engine.Sink) []string {
	at := slices.IndexFunc(body, scan.StartsWith("resolve '"))
	if at < 0 {
		return body
	}
	n := 1 + scan.RunLength(body[at+1:], scan.StartsWith("  "))
	if n < minCutAssets || !out.Cut(n, "lines of the search for a missing module") {
		return body
	}
	return slices.Concat(body[:at], body[at+n:])
}
