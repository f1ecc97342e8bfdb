//go:build e2e && linux

package e2e

import "github.com/rtk/rtk/e2e/model"

// Copilot runs Copilot CLI headless. Its permission rules are among the flags.
func (w *World) Copilot(steps []model.Step, flags ...string) Run {
	w.T.Helper()
	binary := w.installed("@github/copilot-linux-x64/copilot")
	return w.play(model.Chat{Shell: "bash"}, steps, func(url string) Output {
		return w.Exec([]string{
			"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "COPILOT_MODEL=gpt-4.1",
			"COPILOT_PROVIDER_BASE_URL=" + url + "/v1", "COPILOT_PROVIDER_API_KEY=dummy",
		}, binary, append([]string{"-p", "go"}, flags...)...)
	})
}
