package jvm

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// parseMavenBanner reads "--- compiler:3.13.0:compile (default-compile) @ shop ---".
// Before 3.9, Maven calls that plugin maven-compiler-plugin.
func parseMavenBanner(body string) (goal, module string, ok bool) {
	if !strings.HasPrefix(body, "--- ") || !strings.HasSuffix(body[4:], " ---") {
		return "", "", false
	}
	mojo, module, ok := strings.Cut(body[4:len(body)-4], " @ ")
	mojo, execution, _ := strings.Cut(mojo, " ")
	parts := strings.Split(mojo, ":")
	if !ok || len(parts) != 3 {
		return "", "", false
	}
	if execution != "" && !strings.HasPrefix(execution, "(default") {
		module += " " + execution
	}
	plugin := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(parts[0], "maven-"), "-plugin"), "-maven")
	return plugin + ":" + parts[2], module, true
}

func isMavenDownload(body, verb string) bool {
	rest, ok := strings.CutPrefix(body, verb)
	if !ok || !strings.HasPrefix(rest, " from ") {
		return false
	}
	_, url, _ := strings.Cut(rest, ": ")
	return scan.HasAnyPrefix(url, "https://", "http://", "file:/")
}

func isMavenDecoration(body string) bool {
	switch rest := strings.Trim(body, "-"); rest {
	case "", " T E S T S", "Results:", "COMPILATION WARNING :":
		return true
	default:
		isPackaging := len(rest) < len(body) && scan.HasEnds(rest, "[ ", " ]") // as in ----[ jar ]----
		return isPackaging || strings.HasPrefix(body, "Finished at: ")
	}
}

// isMavenChore reports what the standard plugins say in every build.
func isMavenChore(body string) bool {
	switch verb, rest, _ := strings.Cut(body, " "); verb {
	case "Copying":
		return strings.HasPrefix(scan.AfterNumber(rest), " resource")
	case "Compiling":
		return strings.HasPrefix(scan.AfterNumber(rest), " source file")
	}
	isEncoding := strings.HasPrefix(body, "Using '") && strings.Contains(body, "' encoding to copy filtered ")
	return isEncoding || scan.HasAnyPrefix(body, "skip non existing resourceDirectory ",
		"Changes detected - recompiling the module!", "Recompiling the module because of ",
		"Nothing to compile - all classes are up to date", "Surefire report directory: ",
		"Using auto detected provider org.apache.maven.surefire.")
}

// isMavenAdvice reports the lines that end every failed build.
func isMavenAdvice(body string) bool {
	isLink := strings.HasPrefix(body, "[Help ") &&
		strings.Contains(body, "://cwiki.apache.org/confluence/display/MAVEN/")
	isPointer := strings.HasPrefix(body, helpPointer) && trimMavenHelp(body) == ""
	return isLink || isPointer || scan.HasAnyPrefix(body, "Re-run Maven using the -X switch",
		"For more information about the errors and possible solutions",
		"Please refer to dump files (if any exist) [date].dump", "See dump files (if any exist) [date].dump",
		"After correcting the problems, you can resume the build")
}

const helpPointer = "-> [Help "

// trimMavenHelp removes the pointer to a page that isMavenAdvice drops.
func trimMavenHelp(body string) string {
	at := strings.LastIndex(body, helpPointer)
	if at >= 0 && scan.IsNumber(strings.TrimSuffix(body[at+len(helpPointer):], "]")) {
		return strings.TrimRight(body[:at], " ")
	}
	return body
}

// parseMavenDiagnostic reads "[ERROR] Cart.java:[4,5] message" and its indented
// details, which have a level tag only in the copy at the end of the build.
func parseMavenDiagnostic(lines []string) (d diag.Diagnostic, n int) {
	level, body := splitMavenLevel(lines[0])
	if level != "[ERROR]" && level != "[WARNING]" {
		return d, 0
	}
	file, rest, _ := strings.Cut(body, ".java:[")
	place, message, ok := strings.Cut(rest, "] ")
	if !ok || !scan.IsNumber(strings.Replace(place, ",", "", 1)) || strings.Contains(file, ": ") {
		return d, 0
	}
	d.File, d.Place = file+".java", strings.Replace(place, ",", ":", 1)
	d.Message, d.Minor = trimMavenHelp(message), level != "[ERROR]"
	if severity := strings.ToLower(level[1:len(level)-1]) + ": "; !strings.HasPrefix(d.Message, severity) {
		d.Message = severity + d.Message
	}
	for n = 1; n < len(lines); n++ {
		tag, detail := splitMavenLevel(lines[n])
		if tag != "" && tag != level || !strings.HasPrefix(detail, "  ") {
			break
		}
		d.Detail = append(d.Detail, javacDetail(trimMavenHelp(detail)))
	}
	return d, n
}

// takeMavenFrames folds a stack trace that has a level tag on every line.
func takeMavenFrames(lines []string, out *engine.Sink) int {
	n := scan.RunLength(lines, scan.StartsWith("[ERROR] \tat "))
	frames := scan.Map(lines[:n], func(text string) string { return strings.TrimPrefix(text, "[ERROR] ") })
	out.Put(stack.Fold(frames)...)
	return n
}

// A reactorRow is "[INFO] core ......... SUCCESS [  1.2 s]".
type reactorRow struct{ module, verdict string }

func parseReactorRow(text string) (r reactorRow, ok bool) {
	body, ok := strings.CutPrefix(text, "[INFO] ")
	timed := strings.HasSuffix(body, "]")
	if at := strings.LastIndex(body, " ["); timed && at > 0 {
		body = body[:at]
	}
	at := strings.LastIndexByte(body, ' ')
	if !ok || at <= 0 {
		return r, false
	}
	r = reactorRow{strings.TrimRight(body[:at], ". "), body[at+1:]}
	built := timed && (r.verdict == "SUCCESS" || r.verdict == "FAILURE")
	return r, built || r.verdict == "SKIPPED" && body[at-1] == '.'
}

// takeReactorSummary lists neighbouring modules that have one verdict together.
func takeReactorSummary(lines []string, out *engine.Sink) int {
	rows := scan.ParseRun(lines, parseReactorRow)
	for _, alike := range scan.GroupNeighbours(rows, func(r reactorRow) string { return r.verdict }) {
		modules := scan.Map(alike, func(r reactorRow) string { return r.module })
		out.Alert("[INFO] " + alike[0].verdict + ": " + strings.Join(modules, ", "))
	}
	return len(rows)
}
