//go:build e2e && linux

package e2e

import (
	"fmt"

	"github.com/rtk/rtk/e2e/model"
)

// Gemini runs `gemini -p` in the trusted project. Its own settings are the
// project's, which leaves the user's settings.json to the test.
func (w *World) Gemini(steps []model.Step, flags ...string) Run {
	w.T.Helper()
	w.Need("node")
	script := w.installed("@google/gemini-cli/bundle/gemini.js")
	w.Write(".gemini/settings.json", `{"security":{"auth":{"selectedType":"gemini-api-key"}},`+
		`"privacy":{"usageStatisticsEnabled":false},"general":{"enableAutoUpdate":false},`+
		`"model":{"disableLoopDetection":true}}`)
	w.Write("~/.gemini/trustedFolders.json", fmt.Sprintf(`{%q:"TRUST_FOLDER"}`, w.Project))
	return w.play(model.Gemini{}, steps, func(url string) Output {
		env := []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + url}
		return w.Exec(env, "node", append([]string{script, "-m", "gemini-2.5-pro", "-p", "go"}, flags...)...)
	})
}
