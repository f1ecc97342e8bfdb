package python

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// startRuff leaves alone the modes that print code or settings instead of findings.
func startRuff(c engine.Call) engine.Compressor {
	if c.HasFlag("--diff", "--show-settings", "--show-files") {
		return nil
	}
	return diag.Start(parseRuff)(c)
}

func ruffMachine(c engine.Call) bool {
	format := c.FlagValue("--output-format")
	return !slices.Contains([]string{"", "full", "concise"}, format) || c.HasFlag("--stdin-filename", "-")
}

func isRuffLine(text string) bool {
	if strings.Contains(text, "--> ") {
		return strings.HasPrefix(strings.TrimLeft(text, " "), "--> ") && strings.Contains(text, ".py:")
	}
	if !strings.Contains(text, ".py:") {
		return false
	}
	d, ok := diag.Split(text)
	return ok && startsWithRuffRule(d.Message)
}

// startsWithRuffRule reports a message such as "F401 ..." or "invalid-syntax: ...".
func startsWithRuffRule(message string) bool {
	rule, _, _ := strings.Cut(message, " ")
	number := strings.TrimLeft(rule, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	isCode := number != rule && len(number) >= 3 && scan.IsNumber(number)
	return isCode || rule == "invalid-syntax:" || rule == "unformatted:"
}

// parseRuff reads a finding with its place in front, or on an arrow below it.
func parseRuff(lines []string) (d diag.Diagnostic, n int) {
	var ok bool
	if len(lines) > 1 && startsWithRuffRule(lines[0]) {
		location, arrow := strings.CutPrefix(strings.TrimLeft(lines[1], " "), "--> ")
		d.File, d.Place, ok = diag.SplitLocation(location)
		d.Message, ok, n = lines[0], ok && arrow, 2
	} else {
		d, ok = diag.Split(lines[0])
		n = 1
	}
	if !ok || !isPythonFile(d.File) || !startsWithRuffRule(d.Message) {
		return d, 0
	}
	excerpt, taken := parseRuffSnippet(d, lines[n:])
	d.Excerpt = excerpt
	n += taken
	if scan.HasAnyPrefix(strings.TrimLeft(scan.At(lines, n), " "), "help: ", "= help: ") {
		d.Detail = []string{strings.TrimLeft(lines[n], " =")}
		n++
		d.Sequel, taken = parseRuffSnippet(d, lines[n:])
		n += taken
	}
	if strings.HasPrefix(scan.At(lines, n), "note: ") {
		d.Sequel = append(d.Sequel, lines[n])
		n++
	}
	if n < len(lines) && lines[n] == "" {
		n++
	}
	return d, n
}

// splitRuffGutter parses "12 | code", "   | ^^^", and "12 + code" and "   - code" in a fix.
func splitRuffGutter(text string) (numbered bool, sign byte, code string) {
	rest := strings.TrimLeft(text, " ")
	digits := scan.LeadingDigits(rest)
	if digits > 0 {
		if !strings.HasPrefix(rest[digits:], " ") {
			return false, 0, ""
		}
		rest = strings.TrimLeft(rest[digits:], " ")
	}
	mark, code, _ := strings.Cut(rest, " ")
	if rest == text || len(mark) != 1 || !strings.ContainsAny(mark, "|+-") {
		return false, 0, ""
	}
	return digits > 0, mark[0], code
}

// parseRuffSnippet keeps the lines that a snippet marks, labels or changes, and
// not their neighbours.
func parseRuffSnippet(d diag.Diagnostic, lines []string) (kept []string, n int) {
	n = scan.RunLength(lines, func(text string) bool {
		_, sign, _ := splitRuffGutter(text)
		return sign != 0
	})
	for i, text := range lines[:n] {
		numbered, sign, code := splitRuffGutter(text)
		next := scan.At(lines[:n], i+1)
		var keep bool
		switch {
		case sign != '|':
			// A fix that deletes the marked line need not quote it again.
			quoted := d.Detail != nil && len(d.Excerpt) == 1 && strings.HasSuffix(d.Excerpt[0], " | "+code)
			keep = sign == '+' || !quoted || isRuffChange(next)
		case !numbered:
			label := strings.Trim(code, " ^-_|")
			keep = label != "" && !strings.HasPrefix(d.Message, label+" ")
		default:
			keep = scan.HasAnyPrefix(code, "/ ", "| ") || isRuffMarker(next)
		}
		if keep {
			kept = append(kept, text)
		}
	}
	return kept, n
}

func isRuffChange(text string) bool {
	_, sign, _ := splitRuffGutter(text)
	return sign == '+' || sign == '-'
}

func isRuffMarker(text string) bool {
	numbered, sign, code := splitRuffGutter(text)
	return !numbered && sign == '|' && code != ""
}
