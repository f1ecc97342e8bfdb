package jvm

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const (
	// minCutTestLogs is how many log lines of a passing class are worth a notice.
	minCutTestLogs = 10
	// maxParallelClasses is how far a class's result is looked for among others.
	maxParallelClasses = 64
)

// A surefire folds the console report of Maven's Surefire and Failsafe plugins.
type surefire struct {
	picked    bool // the user chose the tests, and may be reading their logs
	namesLeft int
	uncounted int // passing classes dropped since the last total
	failures  causes.Set
}

func newSurefire(c engine.Call) surefire {
	s := surefire{failures: causes.Set{Partial: c.Fragment}}
	for _, arg := range c.BehindScript().Args {
		if scan.HasAnyPrefix(arg, "-Dtest=", "-Dit.test=") {
			s.picked = true
			if !strings.Contains(arg, "*") {
				s.namesLeft = tally.MaxNamedPasses
			}
		}
	}
	return s
}

// surefireRunning returns the class that a line announces. Old versions of the
// plugin print no level tag.
func surefireRunning(text string) string {
	class, ok := strings.CutPrefix(strings.TrimPrefix(text, "[INFO] "), "Running ")
	if !ok || strings.Contains(class, " ") {
		return ""
	}
	return class
}

// A surefireCount is a "Tests run:" line, of one class or of all.
type surefireCount struct {
	ofClass bool
	class   string // empty in old versions
	passed  bool   // and none was skipped
}

func parseSurefireCount(text string) (c surefireCount, ok bool) {
	_, body := splitMavenLevel(text)
	rest, ok := strings.CutPrefix(body, "Tests run: ")
	if !ok || scan.LeadingDigits(rest) == 0 {
		return c, false
	}
	counts, timing, ofClass := strings.Cut(scan.AfterNumber(rest), ", Time elapsed: ")
	_, class, _ := strings.Cut(timing, "- in ")
	return surefireCount{ofClass, class, counts == ", Failures: 0, Errors: 0, Skipped: 0" && rest[0] != '0'}, true
}

func (s *surefire) take(lines []string, out *engine.Sink) int {
	if class := surefireRunning(lines[0]); class != "" {
		return s.takeRunning(class, lines, out)
	}
	c, ok := parseSurefireCount(lines[0])
	switch {
	case isSurefireListHeading(lines[0]):
		return s.takeList(lines, out)
	case !ok:
		return s.takeFailure(lines, out)
	case !c.ofClass:
		s.uncounted = 0
		s.failures.End(out)
		out.Alert(lines[0])
	case strings.Contains(lines[0], "<<< FAILURE!") && startsSurefireFailure(scan.At(lines, 1)):
		s.failures.Mention(lines[0], out)
	case !c.passed:
		out.Alert(lines[0])
	case s.namesLeft > 0:
		s.namesLeft--
		out.Put(lines[0])
	default:
		s.uncounted++
	}
	return 1
}

// takeRunning keeps a class's announcement only above its output, or if its
// result is not in sight.
func (s *surefire) takeRunning(class string, lines []string, out *engine.Sink) int {
	for i := 1; i < min(len(lines), maxParallelClasses); i++ {
		c, ok := parseSurefireCount(lines[i])
		passedUnnamed := i == 1 && c.ofClass && c.passed && c.class == ""
		if c.class == class || passedUnnamed {
			return 1
		}
		if !ok && surefireRunning(lines[i]) == "" {
			break
		}
	}
	end := 1 + scan.RunLength(lines[1:], func(text string) bool {
		_, isCount := parseSurefireCount(text)
		return !isCount && surefireRunning(text) == ""
	})
	if c, _ := parseSurefireCount(scan.At(lines, end)); !s.picked && c.passed && c.class == class {
		rest := slices.DeleteFunc(slices.Clone(lines[:end]), isJavaChatter)
		logs := end - len(rest)
		if logs >= minCutTestLogs && out.Cut(logs, "INFO and DEBUG log lines of passing tests") {
			out.Pass(rest...)
			return end
		}
	}
	out.Pass(lines[0])
	return 1
}

// isJavaChatter reports a logger's line below the level of a warning. The level
// follows the time, or the thread's name in brackets.
func isJavaChatter(text string) bool {
	if text == "" || !scan.IsDigit(text[0]) && text[0] != '[' {
		return false
	}
	for word := range strings.FieldsSeq(text[:min(len(text), 80)]) {
		switch word {
		case "INFO", "DEBUG", "TRACE":
			return !scan.ReadsLikeError(text)
		case "WARN", "ERROR", "[INFO]", "[WARNING]", "[ERROR]":
			return false
		}
	}
	return false
}

func isSurefireListHeading(text string) bool {
	level, body := splitMavenLevel(text)
	return level == "[ERROR]" && (body == "Failures:" || body == "Errors:")
}

// takeList takes the closing list of failures or errors. A message may go on in lines without a tag.
func (s *surefire) takeList(lines []string, out *engine.Sink) int {
	s.failures.End(out)
	out.Alert(strings.TrimRight(lines[0], " "))
	n := scan.RunLength(lines[1:], func(text string) bool {
		level, body := splitMavenLevel(text)
		return level == "" || level == "[ERROR]" && strings.HasPrefix(body, "  ")
	})
	if s.failures.CutList(lines[1:1+n], out) {
		return 1 + n
	}
	return 1
}

func startsSurefireFailure(text string) bool {
	return scan.HasAnySuffix(text, "<<< FAILURE!", "<<< ERROR!")
}

// takeFailure takes a failed test with its message and trace.
func (s *surefire) takeFailure(lines []string, out *engine.Sink) int {
	if !startsSurefireFailure(lines[0]) {
		return 0
	}
	traced := false
	body := lines[1:]
	body = body[:scan.RunLength(body, func(text string) bool {
		traced = traced || strings.HasPrefix(text, "\tat ")
		level, _ := splitMavenLevel(text)
		endsTrace := traced && text == ""
		return level == "" && !endsTrace && !strings.Contains(text, " Time elapsed: ")
	})]
	n := 1 + len(body)
	whole := n < len(lines) && lines[n] == ""
	_, title := splitMavenLevel(lines[0])
	name, _, _ := strings.Cut(title, " Time elapsed: ")
	name, _, _ = strings.Cut(name, "(") // the class or the types of the parameters
	s.failures.Add(readFailure(strings.TrimRight(name, " -"), body), append(lines[:1:1], stack.Fold(body)...), out)
	if whole && (n+1 == len(lines) || strings.HasPrefix(lines[n+1], "[")) {
		n++ // only above a test's own output does the blank line part anything
	}
	return n
}

func (s *surefire) Finish(out *engine.Sink) {
	s.failures.End(out)
	if s.uncounted > 0 {
		out.Put("[passing test classes not shown: " + strconv.Itoa(s.uncounted) + "]")
	}
}
