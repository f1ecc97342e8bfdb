package compress

import (
	"slices"
	"strconv"
	"strings"
)

// A gradle folds the plain console of a Gradle build.
type gradle struct {
	args      []string
	heading   lazyHeading // a task, or "* Try:"
	started   lazyHeading // a test
	afterOwn  bool        // the last line was Gradle's, so a blank one is its spacing
	inNews    bool        // within the highlights of a release
	namesLeft int
	uncounted int // passing tests dropped since Gradle's last count
	recap     javacRecap
}

func startGradle(c call) compressor {
	g := &gradle{args: c.Args}
	if filter := c.flagValue("--tests"); filter != "" && !strings.Contains(filter, "*") {
		g.namesLeft = maxNamedPasses
	}
	return g
}

func isGradleLine(text string) bool {
	return hasAnyPrefix(text, "> Task :", "FAILURE: Build ", "> Run with --", "BUILD SUCCESSFUL in ", "BUILD FAILED in ", "Starting a Gradle Daemon")
}

func (g *gradle) fold(lines []string, out *sink) {
	foldRecords(lines, out, g.takeSpacing, g.takeOwn, g.showHeadings,
		takeDiagnostics(g.recap.filter(parseJavac)), takeDiagnostics(parseKotlinDiagnostic), g.takeJavacFooter)
	g.heading.show(out)
	g.started.show(out)
}

// unfinished holds the announcement at the end, which a quick step makes needless.
func (g *gradle) unfinished(lines []string) int {
	last := trailing(lines, 2, isBlank) - 1
	if last >= 0 && (strings.HasPrefix(lines[last], "> Task :") || gradleTestEvent(lines[last]) == "STARTED") {
		return last
	}
	return len(lines)
}

func (g *gradle) finish(out *sink) {
	if g.uncounted > 0 {
		out.put("[PASSED tests not shown: " + strconv.Itoa(g.uncounted) + "]")
		g.uncounted = 0
	}
}

// showHeadings takes no line: it stands before the takers of a task's output.
func (g *gradle) showHeadings(_ []string, out *sink) int {
	g.afterOwn = false
	g.heading.show(out)
	g.started.show(out)
	return 0
}

func (g *gradle) takeSpacing(lines []string, _ *sink) int {
	if lines[0] != "" {
		return 0
	}
	if g.afterOwn {
		return 1
	}
	if len(lines) > 1 && (isGradleLine(lines[1]) || isGradleAdvice(lines[1]) || gradleTestEvent(lines[1]) != "" ||
		lines[1] == "* Try:" || lines[1] == "* What went wrong:") {
		return 1
	}
	return 0
}

func (g *gradle) takeOwn(lines []string, out *sink) int {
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
		if g.inNews = false; g.heading == "* Try:" && (len(lines) == 1 || lines[1] == "") {
			g.heading = ""
		}
	case text == "* Try:":
		g.heading = lazyHeading(text)
	case strings.HasPrefix(text, "FAILURE: Build "):
		g.heading, g.recap.begun = "", true
		out.alert(text)
	case hasAnyPrefix(text, "BUILD SUCCESSFUL in ", "BUILD FAILED in "):
		g.heading, g.recap = "", javacRecap{}
		g.started.show(out)
		g.finish(out)
		out.alert(text)
	case leadingDigits(text) > 0 && hasAnyPrefix(text[leadingDigits(text):], " tests completed, ", " test completed, "):
		g.uncounted = 0
		out.alert(text)
	default:
		return 0
	}
	g.afterOwn = true
	return n
}

func (g *gradle) readTask(text string, out *sink) {
	path, outcome, _ := strings.Cut(strings.TrimPrefix(text, "> Task "), " ")
	g.heading = ""
	switch outcome {
	case "FAILED":
		g.started.show(out)
		out.alert(text)
	case "", "UP-TO-DATE", "NO-SOURCE", "FROM-CACHE", "SKIPPED":
		if g.heading = lazyHeading(text); g.isWatched(path) {
			g.heading.show(out)
		}
	default:
		out.pass(text)
	}
}

// isWatched reports a task that the user named, or that runs tests: a build is
// just as successful when these did not run, and only their lines tell.
func (g *gradle) isWatched(path string) bool {
	name := path[strings.LastIndexByte(path, ':')+1:]
	return name == "test" || strings.HasSuffix(name, "Test") && !strings.Contains(strings.ToLower(name), "compile") ||
		slices.Contains(g.args, name) || slices.Contains(g.args, path)
}

// gradleTestEvent returns the last word of "CartTest > adds() PASSED".
func gradleTestEvent(text string) string {
	if !hasAnySuffix(text, " STARTED", " PASSED", " SKIPPED", " FAILED", " STANDARD_OUT", " STANDARD_ERROR") ||
		text[0] == ' ' || !strings.Contains(text, " > ") {
		return ""
	}
	return text[strings.LastIndexByte(text, ' ')+1:]
}

func (g *gradle) takeTest(event string, lines []string, out *sink) int {
	g.heading.show(out)
	g.started = ""
	switch {
	case event == "STARTED":
		g.started = lazyHeading(lines[0])
	case event == "PASSED" && g.namesLeft == 0:
		g.uncounted++
	case event == "PASSED":
		g.namesLeft--
		out.put(lines[0])
	case event == "FAILED":
		n := 1
		for n < len(lines) && (indentOf(lines[n]) > 0 || lines[n] == "" && n+1 < len(lines) && indentOf(lines[n+1]) > 0) {
			n++
		}
		out.alert(foldFrames(lines[:n])...)
		return n
	default:
		out.put(lines[0])
	}
	return 1
}

// takeJavacFooter drops the second copy of javac's notes and counts.
func (g *gradle) takeJavacFooter(lines []string, _ *sink) int {
	text := strings.TrimLeft(lines[0], " ")
	count, noun, _ := strings.Cut(text, " ")
	noun = strings.TrimSuffix(noun, "s")
	if (count == "Note:" || isNumber(count) && (noun == "error" || noun == "warning")) && g.recap.repeats(text) {
		return 1
	}
	return 0
}

func isGradleAdvice(text string) bool {
	return hasAnyPrefix(text, "> Run with --stacktrace option", "> Run with --info or --debug option", "> Run with --scan to get",
		"> Get more help at https://help.gradle.org", "* Get more help at https://help.gradle.org",
		"> Check your code and dependencies to fix the compilation error",
		"You can use '--warning-mode all' to show", "For more on this, please refer to https://docs.gradle.org/",
		"Consider enabling configuration cache", "To honour the JVM settings for this build", "Daemon will be stopped at the end of the build",
		"Starting a Gradle Daemon", "Welcome to Gradle ", "For more details see https://docs.gradle.org/")
}

// parseKotlinDiagnostic reads "e: file:///src/Cart.kt:4:5 message". A script's
// has a colon after the column.
func parseKotlinDiagnostic(lines []string) (d diagnostic, n int) {
	if !hasAnyPrefix(lines[0], "e: file:///", "w: file:///") {
		return d, 0
	}
	location, message, _ := strings.Cut(lines[0][len("e: file://"):], " ")
	file, place, ok := splitLocation(strings.TrimSuffix(location, ":"))
	// An escaped or Windows path is no path without its scheme, and a message
	// that ends in a colon goes on in lines that must stay below it.
	if !ok || strings.ContainsAny(file, "%:") || strings.HasSuffix(message, ":") {
		return d, 0
	}
	if lines[0][0] == 'w' {
		return diagnostic{file: file, place: place, message: "warning: " + message, minor: true}, 1
	}
	return diagnostic{file: file, place: place, message: "error: " + message}, 1
}
