package jvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// A gradle folds the plain console of a Gradle build.
type gradle struct {
	args      []string
	heading   tally.LazyHeading // a task, or "* Try:"
	started   tally.LazyHeading // a test
	afterOwn  bool              // the last line was Gradle's, so a blank one is its spacing
	inNews    bool              // within the highlights of a release
	namesLeft int
	uncounted int // passing tests dropped since Gradle's last count
	recap     javacRecap
	findings  diag.Report
	failures  causes.Set
}

func startGradle(c engine.Call) engine.Compressor {
	g := &gradle{args: c.Args}
	filter := c.BehindScript().FlagValue("--tests")
	if filter != "" && !strings.Contains(filter, "*") {
		g.namesLeft = tally.MaxNamedPasses
	}
	return g
}

func isGradleLine(text string) bool {
	return scan.HasAnyPrefix(text, "> Task :", "FAILURE: Build ", "> Run with --",
		"BUILD SUCCESSFUL in ", "BUILD FAILED in ", "Starting a Gradle Daemon")
}

func (g *gradle) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, g.takeSpacing, g.takeOwn, g.showHeadings,
		g.findings.Take(g.recap.filter(parseJavac)), g.findings.Take(parseKotlinDiagnostic), g.takeJavacFooter)
	g.failures.Flush(out)
	g.heading.Show(out)
	g.started.Show(out)
}

// Unfinished holds the announcement at the end, which a quick step makes needless.
func (g *gradle) Unfinished(lines []string) int {
	last := scan.Trailing(lines, 2, scan.IsBlank) - 1
	if text := scan.At(lines, last); strings.HasPrefix(text, "> Task :") || gradleTestEvent(text) == "STARTED" {
		return last
	}
	return len(lines)
}

func (g *gradle) Finish(out *engine.Sink) {
	g.findings.Finish(out)
	g.failures.End(out)
	if g.uncounted > 0 {
		out.Put("[PASSED tests not shown: " + strconv.Itoa(g.uncounted) + "]")
		g.uncounted = 0
	}
}

// showHeadings takes no line: it stands before the takers of a task's output.
func (g *gradle) showHeadings(_ []string, out *engine.Sink) int {
	g.afterOwn = false
	g.heading.Show(out)
	g.started.Show(out)
	return 0
}

func (g *gradle) takeSpacing(lines []string, _ *engine.Sink) int {
	if lines[0] != "" {
		return 0
	}
	next := scan.At(lines, 1)
	isHeading := next == "* Try:" || next == "* What went wrong:"
	if g.afterOwn || isHeading || isGradleLine(next) || isGradleAdvice(next) || gradleTestEvent(next) != "" {
		return 1
	}
	return 0
}

func (g *gradle) takeOwn(lines []string, out *engine.Sink) int {
	text, n := lines[0], 1
	switch event := gradleTestEvent(text); {
	case strings.HasPrefix(text, "> Task :"):
		g.readTask(text, out)
	case event != "":
		n = g.takeTest(event, lines, out)
	case text == "Here are the highlights of this release:":
		g.inNews = true
	case g.inNews && strings.HasPrefix(text, " - "):
	case isGradleAdvice(text):
		g.inNews = false
		if g.heading == "* Try:" && scan.At(lines, 1) == "" {
			g.heading = ""
		}
	case text == "* Try:":
		g.heading = tally.LazyHeading(text)
	case strings.HasPrefix(text, "FAILURE: Build "):
		g.heading, g.recap.begun = "", true
		out.Alert(text)
	case scan.HasAnyPrefix(text, "BUILD SUCCESSFUL in ", "BUILD FAILED in "):
		g.heading, g.recap = "", javacRecap{}
		g.started.Show(out)
		g.Finish(out)
		out.Alert(text)
	case scan.HasAnyPrefix(scan.AfterNumber(text), " tests completed, ", " test completed, "):
		g.uncounted = 0
		g.failures.End(out)
		out.Alert(text)
	default:
		return 0
	}
	g.afterOwn = true
	return n
}

func (g *gradle) readTask(text string, out *engine.Sink) {
	path, outcome, _ := strings.Cut(strings.TrimPrefix(text, "> Task "), " ")
	g.heading = ""
	switch outcome {
	case "FAILED":
		g.started.Show(out)
		out.Alert(text)
	case "", "UP-TO-DATE", "NO-SOURCE", "FROM-CACHE", "SKIPPED":
		g.heading = tally.LazyHeading(text)
		if g.isWatched(path) {
			g.heading.Show(out)
		}
	default:
		out.Pass(text)
	}
}

// isWatched reports a task that the user named, or that runs tests: a build is
// just as successful when these did not run, and only their lines tell.
func (g *gradle) isWatched(path string) bool {
	name := scan.AfterLast(path, ':')
	runsTests := strings.HasSuffix(name, "Test") && !strings.Contains(strings.ToLower(name), "compile")
	return name == "test" || runsTests || slices.Contains(g.args, name) || slices.Contains(g.args, path)
}

// gradleTestEvent returns the last word of "CartTest > adds() PASSED".
func gradleTestEvent(text string) string {
	if !scan.HasAnySuffix(text, " STARTED", " PASSED", " SKIPPED", " FAILED", " STANDARD_OUT", " STANDARD_ERROR") ||
		text[0] == ' ' || !strings.Contains(text, " > ") {
		return ""
	}
	return scan.AfterLast(text, ' ')
}

func (g *gradle) takeTest(event string, lines []string, out *engine.Sink) int {
	g.heading.Show(out)
	g.started = ""
	switch {
	case event == "STARTED":
		g.started = tally.LazyHeading(lines[0])
	case event == "PASSED" && g.namesLeft == 0:
		g.uncounted++
	case event == "PASSED":
		g.namesLeft--
		out.Put(lines[0])
	case event == "FAILED":
		n := 1
		indented := func(i int) bool { return scan.IndentOf(scan.At(lines, i)) > 0 }
		for indented(n) || indented(n+1) && lines[n] == "" {
			n++
		}
		if n == 1 { // its exception, if any, comes later
			out.Alert(lines[0])
			break
		}
		g.failures.Add(readFailure(strings.TrimSuffix(lines[0], " FAILED"), lines[1:n]), stack.Fold(lines[:n]), out)
		return n
	default:
		out.Put(lines[0])
	}
	return 1
}

// takeJavacFooter drops the second copy of javac's notes and counts.
func (g *gradle) takeJavacFooter(lines []string, _ *engine.Sink) int {
	text := strings.TrimLeft(lines[0], " ")
	count, noun, _ := strings.Cut(text, " ")
	noun = strings.TrimSuffix(noun, "s")
	isCount := scan.IsNumber(count) && (noun == "error" || noun == "warning")
	if (isCount || count == "Note:") && g.recap.repeats(text) {
		return 1
	}
	return 0
}

func isGradleAdvice(text string) bool {
	return scan.HasAnyPrefix(text, "> Run with --stacktrace option", "> Run with --info or --debug option",
		"> Run with --scan to get", "> Check your code and dependencies to fix the compilation error",
		"> Get more help at https://help.gradle.org", "* Get more help at https://help.gradle.org",
		"You can use '--warning-mode all' to show", "For more on this, please refer to https://docs.gradle.org/",
		"Consider enabling configuration cache", "To honour the JVM settings for this build",
		"Daemon will be stopped at the end of the build", "Starting a Gradle Daemon", "Welcome to Gradle ",
		"For more details see https://docs.gradle.org/")
}

// parseKotlinDiagnostic reads "e: file:///src/Cart.kt:4:5 message". A script's
// has a colon after the column.
func parseKotlinDiagnostic(lines []string) (d diag.Diagnostic, n int) {
	if !scan.HasAnyPrefix(lines[0], "e: file:///", "w: file:///") {
		return d, 0
	}
	location, message, _ := strings.Cut(lines[0][len("e: file://"):], " ")
	file, place, ok := diag.SplitLocation(strings.TrimSuffix(location, ":"))
	// An escaped or Windows path is no path without its scheme, and a message
	// that ends in a colon goes on in lines that must stay below it.
	if !ok || strings.ContainsAny(file, "%:") || strings.HasSuffix(message, ":") {
		return d, 0
	}
	if lines[0][0] == 'w' {
		return diag.Diagnostic{File: file, Place: place, Message: "warning: " + message, Minor: true}, 1
	}
	return diag.Diagnostic{File: file, Place: place, Message: "error: " + message}, 1
}
