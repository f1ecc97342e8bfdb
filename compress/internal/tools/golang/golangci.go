package golang

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

// isGolangciLine reports a finding in a Go file that ends in its linter's name.
func isGolangciLine(text string) bool {
	if !strings.HasSuffix(text, ")") || !strings.Contains(text, ".go:") {
		return false
	}
	d, ok := diag.Split(text)
	at := strings.LastIndex(d.Message, " (")
	return ok && at >= 0 && strings.Contains(d.Place, ":") &&
		strings.Trim(d.Message[at+2:], "abcdefghijklmnopqrstuvwxyz0123456789_") == ")"
}

// golangciMachine reports a report for another program, such as --output.json.path=stdout.
func golangciMachine(c engine.Call) bool {
	return slices.ContainsFunc(c.Args, func(arg string) bool {
		return scan.HasAnyPrefix(arg, "--out-format", "--output.") && !strings.HasPrefix(arg, "--output.text.")
	})
}
