package runners

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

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
	done, opened := strings.CutPrefix(done, "[")
	if !strings.Contains(tool, "@") || !opened || !scan.IsNumber(done) || !scan.IsNumber(total) {
		return "", ""
	}
	return tool, step
}

// foldMiseInstall drops the routine steps of an installation that got past them.
// Which file was downloaded stays, and so does what an install script printed.
func foldMiseInstall(lines []string, out *engine.Sink) {
	for i, text := range lines {
		tool, step := splitMiseStep(text)
		routine := step == "install" ||
			scan.HasAnyPrefix(step, "checksum ", "generate checksum ", "extract ", "verify ")
		if !routine || scan.ReadsLikeError(step) || !strings.HasPrefix(scan.At(lines, i+1), "mise "+tool+" ") {
			out.Pass(text)
		}
	}
}
