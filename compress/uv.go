package compress

import "strings"

func foldUv(lines []string, out *sink) {
	foldRecords(lines, out, takeInstallerSteps(isUvStep, isUvTotal), takePackageList(splitUvChange))
}

// isUvTotal reports lines such as "Installed 5 packages in 23ms".
func isUvTotal(text string) bool {
	if !hasAnyPrefix(text, "Resolved ", "Prepared ", "Installed ", "Uninstalled ") {
		return false
	}
	_, rest, _ := strings.Cut(text, " ")
	return hasAnyPrefix(rest[leadingDigits(rest):], " packages in ", " package in ") && strings.HasSuffix(rest, "s")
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
	if !hasAnyPrefix(text, " + ", " - ") || !strings.Contains(text, "==") || strings.Contains(text[3:], " ") {
		return "", ""
	}
	return text[:2], text[3:]
}
