package compress

import "strings"

// isGolangciLine reports a finding in a Go file that ends in its linter's name.
func isGolangciLine(text string) bool {
	if !strings.HasSuffix(text, ")") || !strings.Contains(text, ".go:") {
		return false
	}
	d, ok := splitDiagnostic(text)
	at := strings.LastIndex(d.message, " (")
	return ok && at >= 0 && strings.Contains(d.place, ":") &&
		strings.Trim(d.message[at+2:], "abcdefghijklmnopqrstuvwxyz0123456789_") == ")"
}

func foldGolangci(lines []string, out *sink) {
	foldRecords(lines, out, takeDiagnostics(parseGoDiagnostic))
}

// golangciMachine reports a report for another program, such as --output.json.path=stdout.
func golangciMachine(c call) bool {
	for _, arg := range c.Args {
		if strings.HasPrefix(arg, "--out-format") || strings.HasPrefix(arg, "--output.") && !strings.HasPrefix(arg, "--output.text.") {
			return true
		}
	}
	return false
}
