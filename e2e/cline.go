//go:build e2e && linux

package e2e

import (
	"github.com/rtk/rtk/e2e/model"
)

const clineProgram = "@cline/cli-linux-x64/bin/cline"

// Cline runs Cline headless, where it denies what it would ask about. Its sessions stay in its own
// process, unless the world's environment sets CLINE_SESSION_BACKEND_MODE.
func (w *World) Cline(steps []model.Step, flags ...string) Run {
	w.T.Helper()
	binary := w.installed(clineProgram)
	var listed []model.Step
	for _, step := range steps {
		listed = append(listed, func(earlier []model.Result) model.Call {
			call := step(earlier)
			if call.Tool == "" {
				call.Tool, call.Input = "run_commands", map[string]any{"commands": []string{call.Command}}
			}
			return call
		})
	}
	return w.play(model.Chat{}, listed, func(url string) Output {
		w.Write("~/.cline/data/settings/providers.json", `{"version":1,"lastUsedProvider":"openai-compatible",`+
			`"providers":{"openai-compatible":{"updatedAt":"2026-01-01T00:00:00.000Z","tokenSource":"manual",`+
			`"settings":{"provider":"openai-compatible","apiKey":"dummy","model":"m","baseUrl":"`+url+`/v1"}}}}`)
		env := append([]string{"CLINE_NO_AUTO_UPDATE=1", "CLINE_SESSION_BACKEND_MODE=local"}, w.Env...)
		return w.Exec(env, binary, append(flags, "go on")...)
	})
}
