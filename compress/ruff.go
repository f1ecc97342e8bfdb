package compress

import "strings"

// startRuff leaves alone the modes that print code or settings instead of findings.
func startRuff(c call) compressor {
	if c.hasFlag("--diff", "--show-settings", "--show-files") {
		return nil
	}
	return foldFunc(func(lines []string, out *sink) { foldRecords(lines, out, takeDiagnostics(parseRuff)) })
}

func ruffMachine(c call) bool {
	format := c.flagValue("--output-format")
	return format != "" && format != "full" && format != "concise" || c.hasFlag("--stdin-filename", "-")
}

func isRuffLine(text string) bool {
	if strings.Contains(text, "--> ") {
		return strings.HasPrefix(strings.TrimLeft(text, " "), "--> ") && strings.Contains(text, ".py:")
	}
	if !strings.Contains(text, ".py:") {
		return false
	}
	d, ok := splitDiagnostic(text)
	return ok && startsWithRuffRule(d.message)
}

func isPythonFile(path string) bool { return hasAnySuffix(path, ".py", ".pyi") }

// startsWithRuffRule reports a message such as "F401 ..." or "invalid-syntax: ...".
func startsWithRuffRule(message string) bool {
	rule, _, _ := strings.Cut(message, " ")
	number := strings.TrimLeft(rule, "ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	return number != rule && len(number) >= 3 && isNumber(number) || rule == "invalid-syntax:" || rule == "unformatted:"
}

// parseRuff reads a finding with its place in front, or on an arrow below it.
func parseRuff(lines []string) (d diagnostic, n int) {
	var ok bool
	if n = 1; len(lines) > 1 && startsWithRuffRule(lines[0]) {
		location, arrow := strings.CutPrefix(strings.TrimLeft(lines[1], " "), "--> ")
		d.file, d.place, ok = splitLocation(location)
		d.message, ok, n = lines[0], ok && arrow, 2
	} else {
		d, ok = splitDiagnostic(lines[0])
	}
	if !ok || !isPythonFile(d.file) || !startsWithRuffRule(d.message) {
		return d, 0
	}
	n += addRuffSnippet(&d, lines[n:])
	if n < len(lines) && hasAnyPrefix(strings.TrimLeft(lines[n], " "), "help: ", "= help: ") {
		d.detail = []string{"  " + strings.TrimLeft(lines[n], " =")}
		n++
		n += addRuffSnippet(&d, lines[n:])
	}
	if n < len(lines) && strings.HasPrefix(lines[n], "note: ") {
		d.detail = append(d.detail, "  "+lines[n])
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
	digits := leadingDigits(rest)
	if digits > 0 {
		var spaced bool
		if rest, spaced = strings.CutPrefix(rest[digits:], " "); !spaced {
			return false, 0, ""
		}
		rest = strings.TrimLeft(rest, " ")
	}
	if rest == text || rest == "" || strings.IndexByte("|+-", rest[0]) < 0 || len(rest) > 1 && rest[1] != ' ' {
		return false, 0, ""
	}
	return digits > 0, rest[0], rest[min(2, len(rest)):]
}

// addRuffSnippet keeps the lines that a snippet marks, labels or changes, and
// not their neighbours.
func addRuffSnippet(d *diagnostic, lines []string) int {
	n := runLength(lines, func(text string) bool {
		_, sign, _ := splitRuffGutter(text)
		return sign != 0
	})
	for i, text := range lines[:n] {
		numbered, sign, code := splitRuffGutter(text)
		var keep bool
		switch {
		case sign != '|':
			// A fix that deletes the marked line need not quote it again.
			keep = sign == '+' || d.detail == nil || len(d.excerpt) != 1 || !strings.HasSuffix(d.excerpt[0], " | "+code) || i+1 < n && isRuffChange(lines[i+1])
		case !numbered:
			label := strings.Trim(code, " ^-_|")
			keep = label != "" && !strings.HasPrefix(d.message, label+" ")
		default:
			keep = hasAnyPrefix(code, "/ ", "| ") || i+1 < n && isRuffMarker(lines[i+1])
		}
		if keep {
			d.excerpt = append(d.excerpt, text)
		}
	}
	return n
}

func isRuffChange(text string) bool {
	_, sign, _ := splitRuffGutter(text)
	return sign == '+' || sign == '-'
}

func isRuffMarker(text string) bool {
	numbered, sign, code := splitRuffGutter(text)
	return !numbered && sign == '|' && code != ""
}
