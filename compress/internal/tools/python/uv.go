package python

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

func foldUv(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, tally.TakeInstallerSteps(isUvStep, isUvTotal), tally.TakePackageList(splitUvChange))
}

// isUvTotal reports lines such as "Installed 5 packages in 23ms".
func isUvTotal(text string) bool {
	if !scan.HasAnyPrefix(text, "Resolved ", "Prepared ", "Installed ", "Uninstalled ") {
		return false
	}
	_, rest, _ := strings.Cut(text, " ")
	return scan.HasAnyPrefix(rest[scan.LeadingDigits(rest):], " packages in ", " package in ") &&
		strings.HasSuffix(rest, "s")
}

func isUvStep(text string) bool {
	verb, rest, _ := strings.Cut(strings.TrimLeft(text, " "), " ")
	switch verb {
	case "Downloading":
		return strings.HasSuffix(rest, "iB)") && strings.Count(rest, " ") == 1
	case "Downloaded":
		return text[0] == ' ' && !strings.Contains(rest, " ")
	case "Building", "Built":
		return text[0] == ' ' && strings.Contains(rest, " @ file://")
	}
	return verb == "Prepared" && isUvTotal(text)
}

// splitUvChange parses " + name==1.0" and " - name==0.9".
func splitUvChange(text string) (label, item string) {
	if !scan.HasAnyPrefix(text, " + ", " - ") || !strings.Contains(text, "==") || strings.Contains(text[3:], " ") {
		return "", ""
	}
	return text[:2], text[3:]
}
