//go:build e2e && linux

package e2e

import "github.com/rtk/rtk/e2e/model"

// Pi runs the current Pi headless.
func (w *World) Pi(steps []model.Step) Run {
	w.T.Helper()
	return w.pi(nodeIn(node22Dir), node22Dir+"/node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js", steps)
}

// OldPi runs Pi as it was published under its earlier name.
func (w *World) OldPi(steps []model.Step, flags ...string) Run {
	w.T.Helper()
	w.Need("node")
	return w.pi("node", w.installed("@mariozechner/pi-coding-agent/dist/cli.js"), steps, flags...)
}

func (w *World) pi(node, script string, steps []model.Step, flags ...string) Run {
	w.T.Helper()
	return w.play(model.Chat{Shell: "bash"}, steps, func(url string) Output {
		w.Write("~/.pi/agent/models.json", `{"providers":{"mock":{"baseUrl":"`+url+`/v1",`+
			`"api":"openai-completions","apiKey":"dummy","models":[{"id":"m","contextWindow":900000}]}}}`)
		args := []string{script, "--offline", "--provider", "mock", "--model", "m", "-p", "go"}
		return w.Exec([]string{"PI_TELEMETRY=0"}, node, append(args, flags...)...)
	})
}
