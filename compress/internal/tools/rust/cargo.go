package rust

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// cargo folds what Cargo, rustc and the test harness print into one output.
type cargo struct {
	progress cargoProgress
	rustc    rustcDiagnostics
	tests    libtest
	known    bool // the latest line was ours, so a blank one after it is padding
}

func startCargo(c engine.Call) engine.Compressor {
	return &cargo{
		rustc: rustcDiagnostics{seen: tally.NameSet{}, inside: true},
		tests: libtest{failed: tally.NameSet{}, chosen: c.Fragment, failures: causes.Set{Partial: c.Fragment}},
	}
}

func isCargoLine(text string) bool {
	if verb, rest := splitCargoStatus(text); verb != "" {
		return isCrateStep(verb, rest) || verb == "Finished" && strings.Contains(rest, " target(s) in ")
	}
	isPass := scan.HasEnds(text, "test ", " ... ok") && strings.Contains(text, "::")
	isPlace := strings.HasPrefix(strings.TrimLeft(text, " "), "--> ") && strings.Contains(text, ".rs:")
	return isPass || isPlace || isLibtestResult(text) || libtestSize(text) >= 0
}

func (c *cargo) Fold(lines []string, out *engine.Sink) {
	c.tests.survey(lines)
	engine.FoldRecords(lines, out, c.take)
	c.tests.failures.Flush(out)
}

func (c *cargo) take(lines []string, out *engine.Sink) int {
	if lines[0] == "" {
		c.rustc.inside = false
		if c.known || followsLibtestPadding(scan.At(lines, 1)) {
			return 1
		}
		return 0
	}
	if c.progress.count(lines[0]) {
		c.known, c.rustc.inside = true, false
		return 1
	}
	if len(c.progress) > 0 && endsCargoProgress(lines[0]) {
		c.progress.report(out)
	}
	for _, take := range [...]engine.Taker{c.rustc.take, c.tests.take, takeCargoStatus, takeCargoHint} {
		if n := take(lines, out); n > 0 {
			c.known = true
			return n
		}
	}
	c.known = false
	return takeFormatHunk(lines, out)
}

func (c *cargo) Finish(out *engine.Sink) {
	c.progress.report(out)
	c.rustc.report.Finish(out)
	c.tests.failures.End(out)
	c.tests.passed.Report(out)
}

// takeFormatHunk lets the place of a hunk of rustfmt's outlast the size limit.
func takeFormatHunk(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(lines[0], "Diff in ") {
		return 0
	}
	out.Alert(lines[0])
	return 1
}

// takeCargoHint drops advice that is the same in every run.
func takeCargoHint(lines []string, out *engine.Sink) int {
	text := lines[0]
	// A build script that fails has all its orders to Cargo shown.
	isOrder := scan.HasAnyPrefix(text, "  cargo:rerun-if-", "  cargo::rerun-if-")
	if isOrder || isHint(strings.TrimPrefix(text, "  ")) {
		return 1
	}
	if strings.HasPrefix(text, "warning: `") && strings.Contains(text, " generated ") {
		count, _, advises := strings.Cut(text, " (run `cargo ")
		if advises && scan.HasAnySuffix(text, " suggestion)", " suggestions)") {
			out.Put(count)
			return 1
		}
	}
	return 0
}

func isHint(text string) bool {
	return text == "warning: build failed, waiting for other jobs to finish..." || scan.HasAnyPrefix(text,
		"For more information about this error, try `rustc --explain ",
		"For more information about an error, try `rustc --explain ",
		"Some errors have detailed explanations: E",
		"note: to see what the problems were, use the option `--future-incompat-report`",
		"note: run with `RUST_BACKTRACE=1` environment variable ",
		"note: Some details are omitted, run with `RUST_BACKTRACE=full` ")
}

// Unfinished holds back a failure whose end is not in sight.
func (c *cargo) Unfinished(lines []string) int {
	return causes.Unfinished(lines, func(text string) bool { return libtestSection(text) != "" }, endsLibtestSection)
}
