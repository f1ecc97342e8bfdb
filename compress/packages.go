package compress

import "strings"

// takePackageList joins the lines that say the same of one package after
// another. split returns what a line says and of which package, or "".
func takePackageList(split func(text string) (label, item string)) taker {
	return func(lines []string, out *sink) int {
		label, _ := split(lines[0])
		if label == "" {
			return 0
		}
		var items []string
		n, width := 0, 0
		for ; n < len(lines) && width < nameLineWidth; n++ {
			next, item := split(lines[n])
			if next != label {
				break
			}
			items, width = append(items, item), width+len(item)
		}
		if n == 1 {
			out.put(lines[0])
		} else {
			out.put(label + " " + strings.Join(items, ", "))
		}
		return n
	}
}

// takeInstallerSteps drops a run of steps. Its last stays unless the installer
// is seen to go on, since that step is the one that hung or failed.
func takeInstallerSteps(isStep, goesOn func(text string) bool) taker {
	return func(lines []string, out *sink) int {
		n := runLength(lines, isStep)
		if n > 0 && (n == len(lines) || !goesOn(lines[n])) {
			out.put(lines[n-1])
		}
		return n
	}
}
