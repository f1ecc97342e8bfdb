package jvm

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// mavenModuleStart stands for the goal between a module's title and its first plugin.
const mavenModuleStart = "module"

// A maven folds the log of a Maven build. Plugins and tests write to it too, so
// a level tag alone does not make a line Maven's.
type maven struct {
	goal     string // the running plugin and goal, as in "compiler:compile"
	heading  tally.LazyHeading
	download tally.LazyHeading
	inOrder  bool // within "Reactor Build Order"
	recap    javacRecap
	findings diag.Report
	tests    surefire
}

func startMaven(c engine.Call) engine.Compressor { return &maven{tests: newSurefire(c)} }

func isMavenLine(text string) bool {
	level, body := splitMavenLevel(text)
	if level == "" {
		return false
	}
	_, _, banner := parseMavenBanner(body)
	return banner || body == "Scanning for projects..." || body == "BUILD SUCCESS" || body == "BUILD FAILURE" ||
		scan.HasAnyPrefix(body, "Tests run: ", "Failed to execute goal ", "COMPILATION ERROR", "Re-run Maven using ")
}

// splitMavenLevel separates a tag such as "[INFO]" from the message.
func splitMavenLevel(text string) (level, body string) {
	if !scan.HasAnyPrefix(text, "[INFO]", "[WARNING]", "[ERROR]") {
		return "", text
	}
	end := strings.IndexByte(text, ']') + 1
	return text[:end], strings.TrimRight(strings.TrimPrefix(text[end:], " "), " ")
}

func (m *maven) Fold(lines []string, out *engine.Sink) {
	diagnostics := m.findings.Take(m.recap.filter(parseMavenDiagnostic))
	engine.FoldRecords(lines, out, m.takeNoise, m.takeOwnWords, takeReactorSummary, m.showHeadings,
		m.tests.take, diagnostics, takeMavenFrames, m.takeMessage)
	m.tests.failures.Flush(out)
	m.showHeadings(nil, out)
}

func (m *maven) Finish(out *engine.Sink) {
	m.findings.Finish(out)
	m.tests.Finish(out)
}

// Unfinished holds the announcements at the end, which a quick step makes needless.
func (m *maven) Unfinished(lines []string) int {
	if surefireRunning(scan.At(lines, len(lines)-1)) != "" {
		return len(lines) - 1
	}
	for i := len(lines) - 1; i >= 0; i-- {
		level, body := splitMavenLevel(lines[i])
		if _, _, banner := parseMavenBanner(body); banner || isMavenDownload(body, "Downloading") {
			return i
		}
		if level != "[INFO]" || !isMavenDecoration(body) && !isMavenChore(body) {
			break
		}
	}
	return len(lines)
}

// showHeadings takes no line: it stands before the takers of a step's output.
func (m *maven) showHeadings(_ []string, out *engine.Sink) int {
	m.heading.Show(out)
	m.download.Show(out)
	return 0
}

func (m *maven) takeNoise(lines []string, out *engine.Sink) int {
	level, body := splitMavenLevel(lines[0])
	switch {
	case isMavenDownload(body, "Downloading"):
		m.download = tally.LazyHeading(body)
	case isMavenDownload(body, "Downloaded"):
		m.download = ""
	case level == "":
		sized := scan.HasAnySuffix(strings.TrimRight(body, " "), " B", " kB", " MB")
		if !sized || !strings.HasPrefix(body, "Progress (") {
			return 0
		}
	case body == "Scanning for projects...",
		strings.HasPrefix(body, "To see the full stack trace of the errors, re-run Maven"):
		m.recap = javacRecap{}
	case isMavenDecoration(body), isMavenAdvice(body):
	case level == "[INFO]" && m.readStep(body, out):
	default:
		return 0
	}
	return 1
}

// readStep reports a line that only says how far the build has come.
func (m *maven) readStep(body string, out *engine.Sink) bool {
	if goal, module, ok := parseMavenBanner(body); ok {
		m.goal, m.inOrder = strings.Clone(goal), false
		m.heading, m.download = tally.LazyHeading("[INFO] "+goal+" @ "+module), ""
		if !scan.HasAnyPrefix(goal, "clean:", "resources:", "compiler:", "surefire:", "failsafe:", "jar:", "install:") {
			m.heading.Show(out) // a check may pass in silence, and this says that it ran
		}
		return true
	}
	switch {
	case body == "Reactor Build Order:":
		m.inOrder = true
	case m.inOrder && strings.Contains(body, "  [") && strings.HasSuffix(body, "]"):
	case scan.HasEnds(body, "-", "-") && strings.Contains(body, "-< "):
		m.goal, m.inOrder, m.heading = mavenModuleStart, false, ""
	case m.goal == mavenModuleStart && strings.HasPrefix(body, "Building "):
		m.heading = tally.LazyHeading("[INFO] " + strings.Join(strings.Fields(body), " "))
	case m.goal == mavenModuleStart && strings.HasPrefix(body, "  from "):
	case m.goal == "clean:clean" && strings.HasPrefix(body, "Deleting "):
	case m.goal == "compiler:testCompile" && body == "No sources to compile":
	default:
		return isMavenChore(body)
	}
	return true
}

// takeOwnWords takes the lines that need no heading to be understood.
func (m *maven) takeOwnWords(lines []string, out *engine.Sink) int {
	level, body := splitMavenLevel(lines[0])
	switch {
	case level == "":
		return 0
	case body == "BUILD SUCCESS", body == "BUILD FAILURE", strings.HasPrefix(body, "Reactor Summary"):
		m.heading, m.download, m.goal = "", "", ""
		out.Alert(lines[0])
	case level == "[WARNING]" && strings.HasSuffix(body, "build is platform dependent!"):
		if !m.recap.seen(body) {
			out.Put(lines[0])
		}
	case strings.HasPrefix(body, "Building jar: "):
		out.Put(lines[0])
	case m.goal == "install:install" && strings.HasPrefix(body, "Installing ") && strings.Count(body, " to ") == 1:
		_, target, _ := strings.Cut(body, " to ")
		out.Put("[INFO] Installing to " + target)
	default:
		return 0
	}
	return 1
}

func (m *maven) takeMessage(lines []string, out *engine.Sink) int {
	level, body := splitMavenLevel(lines[0])
	switch {
	case level == "[ERROR]":
		m.recap.begun = m.recap.begun || strings.HasPrefix(body, "Failed to execute goal ")
		if n := scan.RunLength(lines, func(text string) bool { return text == lines[0] }); n >= tally.MinRepeats {
			out.Alert(lines[0] + tally.Times(n))
			return n
		}
		if !strings.HasPrefix(body, "Command was ") || !m.recap.repeats(body) {
			out.Alert(level + " " + trimMavenHelp(body))
		}
	case level == "[INFO]" && strings.HasPrefix(m.goal, "dependency:"):
		out.Put(body)
	default:
		return 0
	}
	return 1
}
