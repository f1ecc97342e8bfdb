package ruby

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

var (
	// The message of an offense starts with its severity and its cop.
	rubocopMessage = scan.Lazy(`^[IRCWEF]: (?:\[\w+\] )?[A-Z]\w*(?:/\w+)+: `)
	rubocopNewCop  = scan.Lazy(`^[A-Z]\w*(?:/\w+)+: # \(?new in [\d.]+\)?$`)
)

// fewNewCops is the longest list of unconfigured cops that is not worth a notice.
const fewNewCops = 4

type rubocop struct{ diag.Report }

func startRubocop(engine.Call) engine.Compressor { return &rubocop{} }

// rubocopMachine reports JSON, JUnit and HTML, and --stdin, which prints the corrected source.
func rubocopMachine(c engine.Call) bool {
	return asksForJSONOrHTML(c) || c.HasFlag("-s", "--stdin")
}

func isRubocopLine(text string) bool {
	_, isOffense := splitOffense(text)
	return isOffense || isNewCop(text)
}

// splitOffense reads "app/cart.rb:3:5: C: Style/Name: message".
func splitOffense(text string) (d diag.Diagnostic, ok bool) {
	location, message, _ := strings.Cut(text, ": ")
	if len(message) < 2 || message[1] != ':' || scan.IndentOf(text) > 0 {
		return d, false
	}
	// Unlike those of most tools, the name of the file may hold spaces.
	_, place, _ := diag.SplitLocation(scan.AfterLast(location, ' '))
	if !strings.Contains(place, ":") || !rubocopMessage.Matches(message) {
		return d, false
	}
	return diag.Diagnostic{File: location[:len(location)-len(place)-1], Place: place, Message: message}, true
}

func isNewCop(text string) bool { return strings.Contains(text, ": # ") && rubocopNewCop.Matches(text) }

func (r *rubocop) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeRubocopProgress, takeNewCops, r.Take(parseOffense))
}

// takeRubocopProgress drops the mark for each file, once the report that says more has begun.
func takeRubocopProgress(lines []string, _ *engine.Sink) int {
	marks := scan.At(lines, 1)
	isProgress := strings.HasPrefix(lines[0], "Inspecting ") && marks != "" && strings.Trim(marks, ".IRCWEF") == ""
	if !isProgress || len(lines) < 4 || lines[2] != "" {
		return 0
	}
	if lines[3] == "Offenses:" {
		return 4 + blankBefore(lines[4:])
	}
	if strings.Contains(lines[3], " inspected, ") {
		return 3
	}
	return 0
}

// takeNewCops cuts the settings that RuboCop proposes on every run, two lines for each cop that is not configured.
func takeNewCops(lines []string, out *engine.Sink) int {
	n := 0
	for isNewCop(scan.At(lines, n)) && scan.At(lines, n+1) == "  Enabled: true" {
		n += 2
	}
	if cops := n / 2; cops > fewNewCops && out.Cut(cops, "new cops that are not configured") {
		out.Put("[list of new cops cut: " + scan.CountLines(n) + "]")
	} else {
		out.Put(lines[:n]...)
	}
	return n
}

// parseOffense quotes a line of source once, below the last of its neighbouring offenses.
func parseOffense(lines []string) (diag.Diagnostic, int) {
	d, n := readOffense(lines)
	if n == 0 || n == len(lines) {
		return d, n
	}
	next, _ := readOffense(lines[n:])
	if sourceOf(next) == sourceOf(d) {
		d.Excerpt = nil
	}
	return d, n
}

// sourceOf identifies the quoted line. Its text counts, since it changes between the passes of a correction.
func sourceOf(d diag.Diagnostic) [3]string {
	line, _, _ := strings.Cut(d.Place, ":")
	return [3]string{d.File, line, scan.At(d.Excerpt, 0)}
}

func readOffense(lines []string) (d diag.Diagnostic, n int) {
	d, ok := splitOffense(lines[0])
	if !ok {
		return d, 0
	}
	d.Minor = !scan.HasAnyPrefix(d.Message, "E", "F")
	n = 1
	if strings.HasPrefix(scan.At(lines, n), "(Using Ruby ") {
		d.Detail = lines[n : n+1]
		n++
	}
	// Under an offense that marks no character, the line of carets holds only spaces.
	if carets := scan.At(lines, n+1); carets != "" && strings.Trim(carets, " \t^") == "" {
		d.Excerpt = lines[n : n+1]
		n += 2
	}
	return d, n
}
