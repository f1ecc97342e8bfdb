package rust

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

// rustcDiagnostics folds the errors and warnings of rustc, Clippy and rustdoc.
type rustcDiagnostics struct {
	report diag.Report
	seen   tally.NameSet // each command of a chain prints the same warnings again
	// inside says that a diagnostic may be under way, whose start was cut off or
	// has gone out.
	inside bool
}

func (r *rustcDiagnostics) take(lines []string, out *engine.Sink) int {
	if n := r.report.Take(r.parse)(lines, out); n > 0 {
		r.inside = lines[n-1] != ""
		return n
	}
	text := lines[0]
	r.inside = r.inside && isRustcBody(text) || scan.HasAnyPrefix(text, "error: ", "error[", "warning: ")
	if r.inside && isRustcFiller(text) {
		return 1
	}
	return 0
}

func (r *rustcDiagnostics) parse(lines []string) (d diag.Diagnostic, n int) {
	if !scan.HasAnyPrefix(lines[0], "error: ", "error[", "warning: ", "warning[") {
		return parseShortRustc(lines[0])
	}
	location, located := strings.CutPrefix(strings.TrimLeft(scan.At(lines, 1), " "), "--> ")
	d.File, d.Place, _ = diag.SplitLocation(location)
	if !located || !scan.HasAnySuffix(d.File, ".rs", ".toml") {
		return d, 0
	}
	d.Message, d.Minor = lines[0], lines[0][0] == 'w'
	n = 2 + readRustcBody(&d, lines[2:])
	if n == len(lines) || lines[n] != "" {
		return d, n
	}
	if len(d.Excerpt) > 0 && r.seen.Add(d.Location()+d.Wording()+strings.Join(d.Excerpt, "\n")) {
		d.Excerpt, d.Sequel = nil, nil
	}
	return d, n + 1
}

// parseShortRustc reads the format of --message-format=short.
func parseShortRustc(text string) (diag.Diagnostic, int) {
	if !strings.Contains(text, ".rs:") {
		return diag.Diagnostic{}, 0
	}
	d, ok := diag.Split(text)
	if !ok || !strings.HasSuffix(d.File, ".rs") || !scan.HasAnyPrefix(d.Message, "error", "warning") {
		return d, 0
	}
	d.Minor = d.Message[0] == 'w'
	return d, 1
}

// readRustcBody fills in d from the lines after its location, and counts them.
func readRustcBody(d *diag.Diagnostic, lines []string) (n int) {
	var labels []string
	lint, inNote := "", false
	for ; n < len(lines); n++ {
		text := lines[n]
		words := strings.TrimLeft(text, " ")
		isNote := scan.HasAnyPrefix(words, "= ", "note: ", "help: ")
		if isRustcBody(text) {
			inNote = isNote
		} else if verb, _ := splitCargoStatus(text); !inNote || words == text || verb != "" {
			break
		}
		switch name := rustcLintName(words); {
		case name != "" && (lint == "" || lint == name):
			lint = name
		case isRustcFiller(text):
		case isNote || len(d.Sequel) > 0:
			d.Sequel = append(d.Sequel, text)
		default:
			d.Excerpt = append(d.Excerpt, text)
			if strings.HasPrefix(words, "|") {
				labels = append(labels, strings.TrimLeft(words, "|^-_ "))
			}
		}
	}
	d.Labels = strings.Join(labels, "\n")
	if lint != "" {
		d.Message += " [" + lint + "]"
	}
	return n
}

// isRustcBody reports a line of source, of its labels, or of a note.
func isRustcBody(text string) bool {
	words := strings.TrimLeft(text, " ")
	if n := scan.LeadingDigits(words); n > 0 {
		return scan.HasAnyPrefix(words[n:], " |", " +", " -", " ~")
	}
	if words == text {
		return scan.HasAnyPrefix(text, "note: ", "help: ", "...")
	}
	return scan.HasAnyPrefix(words, "|", "= ", "--> ", "::: ")
}

// isRustcFiller reports gutter art without a label, and how to silence a lint.
func isRustcFiller(text string) bool {
	words := strings.TrimLeft(text, " ")
	if strings.HasPrefix(words, "|") {
		return words != text && strings.Trim(words, "|^-+~_ ") == ""
	}
	return strings.HasPrefix(words, "= help: to override `-")
}

// rustcLintName reads a note that says no more than which lint fired.
func rustcLintName(note string) string {
	if !strings.HasPrefix(note, "= ") {
		return ""
	}
	if strings.HasPrefix(note, "= help: for further information visit https://rust-lang.github.io/rust-clippy/") {
		if _, name, ok := strings.Cut(note, "#"); ok {
			return "clippy::" + name
		}
	}
	rest, ok := strings.CutPrefix(note, "= note: `")
	setting, why, _ := strings.Cut(rest, "`")
	if !ok || !strings.HasSuffix(why, " on by default") && !strings.HasPrefix(why, " implied by `") {
		return ""
	}
	name := strings.TrimSuffix(setting[strings.LastIndexAny(setting, "( ")+1:], ")]")
	return strings.ReplaceAll(name, "-", "_")
}
