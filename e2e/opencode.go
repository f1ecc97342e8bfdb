//go:build e2e && linux

package e2e

import (
	"maps"

	"github.com/rtk/rtk/e2e/model"
)

// OpenCode runs OpenCode headless, where it rejects what it would ask about.
func (w *World) OpenCode(steps []model.Step) Run {
	w.T.Helper()
	return w.likeOpenCode("opencode-linux-x64/bin/opencode", "OPENCODE", steps)
}

// Kilo runs Kilo, which is built from OpenCode's source, in the same way.
func (w *World) Kilo(steps []model.Step, args ...string) Run {
	w.T.Helper()
	return w.likeOpenCode("@kilocode/cli-linux-x64/bin/kilo", "KILO", steps, args...)
}

// likeOpenCode runs an agent whose variables begin with prefix.
func (w *World) likeOpenCode(program, prefix string, steps []model.Step, args ...string) Run {
	w.T.Helper()
	binary := w.installed(program)
	var described []model.Step
	for _, step := range steps {
		described = append(described, func(earlier []model.Result) model.Call {
			call, input := step(earlier), map[string]any{"description": "a step"}
			maps.Copy(input, call.Input)
			call.Input = input
			return call
		})
	}
	return w.play(model.Chat{Shell: "bash"}, described, func(url string) Output {
		return w.Exec([]string{
			prefix + "_DISABLE_MODELS_FETCH=1", prefix + "_DISABLE_AUTOUPDATE=1", prefix + "_DISABLE_LSP_DOWNLOAD=1",
			prefix + "_TELEMETRY_LEVEL=off", "npm_config_offline=true", "npm_config_fetch_retries=0",
			prefix + `_CONFIG_CONTENT={"model":"mock/m","share":"disabled","snapshot":false,` +
				`"experimental":{"continue_loop_on_deny":true},"provider":{"mock":{` +
				`"npm":"@ai-sdk/openai-compatible","options":{"baseURL":"` + url + `/v1","apiKey":"dummy"},` +
				`"models":{"m":{"limit":{"context":900000,"output":8000}}}}}}`,
		}, binary, append([]string{"run", "go", "--title", "t"}, args...)...)
	})
}
