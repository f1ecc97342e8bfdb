package js

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/diag"
)

func isDenoTypeError(text string) bool {
	rest, ok := strings.CutPrefix(text, "TS")
	return ok && strings.HasPrefix(scan.AfterNumber(rest), " [ERROR]: ")
}

func isDenoRuleLink(text string) bool {
	return strings.HasPrefix(scan.Unindent(text), "docs: https://docs.deno.com/lint/")
}

// isDenoUnderline reports the marks below a line of source, whose column the place gives too.
func isDenoUnderline(text string) bool { return text != "" && strings.Trim(text, " \t|^~") == "" }

// parseDenoTypeError reads a message, its source with an underline, "at file://…", and any related places.
func parseDenoTypeError(lines []string) (d diag.Diagnostic, n int) {
	if !isDenoTypeError(lines[0]) {
		return d, 0
	}
	source := scan.RunLength(lines[1:], func(text string) bool { return !isDenoUnderline(text) && text != "" })
	url, isFrame := strings.CutPrefix(scan.At(lines, source+2), "    at ")
	location, located := scan.CutFileScheme(url)
	file, place, ok := diag.SplitLocation(location)
	if source < 1 || !isDenoUnderline(scan.At(lines, source+1)) || !isFrame || !located || !ok {
		return d, 0
	}
	d = diag.Diagnostic{File: file, Place: place, Message: lines[0], Detail: lines[1:source:source]}
	related := indentedBody(lines[source+3:], 4)
	d.Sequel = append([]string{lines[source]}, slices.DeleteFunc(slices.Clone(related), func(text string) bool {
		return text == "" || isDenoUnderline(text)
	})...)
	return d, source + 3 + len(related)
}

// parseDenoLint reads a finding up to the link to its rule, which the message names.
func parseDenoLint(lines []string) (d diag.Diagnostic, n int) {
	location, located := strings.CutPrefix(scan.Unindent(scan.At(lines, 1)), "--> ")
	if !located || !scan.HasAnyPrefix(lines[0], "error[", "warning[") {
		return d, 0
	}
	file, place, ok := diag.SplitLocation(location)
	if !ok {
		return d, 0
	}
	d = diag.Diagnostic{File: file, Place: place, Message: lines[0], Minor: strings.HasPrefix(lines[0], "warning")}
	for n = 2; n < len(lines); n++ {
		switch text := lines[n]; {
		case isDenoRuleLink(text):
			return d, n + 1 + scan.RunLength(lines[n+1:], scan.IsBlank)
		case text == "" || isDenoUnderline(text):
		case isNumberedSource(text) || scan.HasAnyPrefix(scan.Unindent(text), "| ", "..."):
			d.Excerpt = append(d.Excerpt, text)
		case scan.HasAnyPrefix(scan.Unindent(text), "= hint: ", "= info: ", "info: "):
			d.Sequel = append(d.Sequel, text)
		default:
			return diag.Diagnostic{}, 0
		}
	}
	return diag.Diagnostic{}, 0
}
