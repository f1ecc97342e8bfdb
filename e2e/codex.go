//go:build e2e && linux

package e2e

import (
	"cmp"

	"github.com/rtk/rtk/e2e/model"
)

// CodexBinary returns the path of Codex's native program.
func (w *World) CodexBinary() string {
	w.T.Helper()
	return w.installed("@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/bin/codex")
}

// Codex runs `codex exec` with a model that calls the shell tool directly.
func (w *World) Codex(steps []model.Step, flags ...string) Run {
	w.T.Helper()
	return w.codex(model.Responses{}, "gpt-5.5", steps, flags)
}

// CodexCodeMode runs `codex exec` with a model that calls tools from JavaScript.
func (w *World) CodexCodeMode(steps []model.Step, flags ...string) Run {
	w.T.Helper()
	return w.codex(model.Responses{CodeMode: true}, "gpt-6.3-astra", steps, flags)
}

// codex passes its own settings as flags, which leaves config.toml to the test.
func (w *World) codex(api model.Responses, name string, steps []model.Step, flags []string) Run {
	w.T.Helper()
	binary := w.CodexBinary()
	return w.play(api, steps, func(url string) Output {
		args := []string{"exec", "-m", name}
		for _, setting := range []string{
			`model_provider="mock"`,
			`model_providers.mock={name="mock",base_url="` + url + `/v1",wire_api="responses",env_key="MOCK_KEY"}`,
			"check_for_update_on_startup=false", "analytics.enabled=false", "features.plugins=false",
			"features.apps=false",
		} {
			args = append(args, "-c", setting)
		}
		return w.Exec([]string{"MOCK_KEY=dummy"}, binary, append(append(args, flags...), cmp.Or(w.Prompt, "go"))...)
	})
}
