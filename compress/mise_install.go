package compress

import "strings"

func isMiseInstallLine(text string) bool {
	_, step := splitMiseStep(text)
	return step != ""
}

// splitMiseStep splits "mise jq@1.8.2   [2/3] checksum jq.tar.gz".
func splitMiseStep(text string) (tool, step string) {
	rest, ok := strings.CutPrefix(text, "mise ")
	if !ok {
		return "", ""
	}
	tool, rest, _ = strings.Cut(rest, " ")
	count, step, _ := strings.Cut(strings.TrimLeft(rest, " "), "] ")
	done, total, _ := strings.Cut(count, "/")
	if !strings.Contains(tool, "@") || !strings.HasPrefix(done, "[") || !isNumber(done[1:]) || !isNumber(total) {
		return "", ""
	}
	return tool, step
}

// foldMiseInstall drops the routine steps of an installation that got past them.
// Which file was downloaded stays, and so does what an install script printed.
func foldMiseInstall(lines []string, out *sink) {
	for i, text := range lines {
		tool, step := splitMiseStep(text)
		routine := step == "install" || hasAnyPrefix(step, "checksum ", "generate checksum ", "extract ", "verify ")
		if !routine || readsLikeError(step) || i+1 == len(lines) || !strings.HasPrefix(lines[i+1], "mise "+tool+" ") {
			out.pass(text)
		}
	}
}
