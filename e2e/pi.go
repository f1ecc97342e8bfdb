//go:build e2e && linux

package e2e

import "github.com/rtk/rtk/e2e/model"

// Pi runs Pi headless.
func (w *World) Pi(steps []model.Step) Run {
	w.T.Helper()
	w.Need("node")
	script := w.installed("@mariozechner/pi-coding-agent/dist/cli.js")
	return w.play(model.Chat{Shell: "bash"}, steps, func(url string) Output {
		w.Write("~/.pi/agent/models.json", `{"providers":{"mock":{"baseUrl":"`+url+`/v1",`+
			`"api":"openai-completions","apiKey":"dummy","models":[{"id":"m","contextWindow":900000}]}}}`)
		args := []string{script, "--offline", "--provider", "mock", "--model", "m", "-p", "go"}
		return w.Exec([]string{"PI_TELEMETRY=0"}, "node", args...)
	})
}
