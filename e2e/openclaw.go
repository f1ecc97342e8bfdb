//go:build e2e && linux

package e2e

import (
	"net/http"
	"strconv"
	"strings"

	"github.com/rtk/rtk/e2e/model"
)

const (
	openClawPackage  = node24Dir + "/node_modules/openclaw"
	openClawSettings = "~/.openclaw/openclaw.json"
)

// SetUpOpenClaw writes OpenClaw's settings, in JSON5 as its manual does. more are further members.
func (w *World) SetUpOpenClaw(more string) {
	w.T.Helper()
	w.Write(openClawSettings, `// The scripted model.
{
  models: { providers: { mock: {
    baseUrl: '${MOCK_URL}/v1', api: 'openai-completions', apiKey: 'dummy',
    models: [{ id: 'm', name: 'm', contextWindow: 900000, maxTokens: 8000 }],
  } } },
  agents: { defaults: { workspace: `+strconv.Quote(w.Project)+`, skipBootstrap: true, model: { primary: 'mock/m' } } },
  update: { checkOnStart: false },
  plugins: { allow: ['web-readability'], slots: { memory: 'none' } }, // few plugins, for a quick start
  `+more+`
}
`)
}

// OpenClaw runs one turn of the main agent, without a gateway.
func (w *World) OpenClaw(steps []model.Step) Run {
	w.T.Helper()
	return w.openClaw(steps, "agent", "--local", "--agent", "main", "--message", "go")
}

// OpenClawExec runs `openclaw agent exec`, which keeps no history.
func (w *World) OpenClawExec(steps []model.Step) Run {
	w.T.Helper()
	return w.openClaw(steps, "agent", "exec", "go")
}

func (w *World) openClaw(steps []model.Step, args ...string) Run {
	w.T.Helper()
	return w.play(plainIDs{model.Chat{Shell: "exec"}}, steps, func(url string) Output {
		return w.OpenClawCommand(url, args...)
	})
}

// OpenClawCommand runs OpenClaw's command line, with the model at url.
func (w *World) OpenClawCommand(url string, args ...string) Output {
	w.T.Helper()
	env := []string{
		"MOCK_URL=" + url, "OPENCLAW_NO_AUTO_UPDATE=1", "OPENCLAW_DISABLE_BONJOUR=1",
		"NODE_COMPILE_CACHE=" + goCacheDir + "/node", // kept, since compiling is much of a start
	}
	return w.Exec(env, nodeIn(node24Dir), append([]string{openClawPackage + "/openclaw.mjs"}, args...)...)
}

// plainIDs spells the "_" of a call's ID as "x", since OpenClaw sends back only letters and digits.
type plainIDs struct{ model.Chat }

func (api plainIDs) Write(w http.ResponseWriter, r *model.Request, reply model.Reply) {
	reply.ID = strings.ReplaceAll(reply.ID, "_", "x")
	api.Chat.Write(w, r, reply)
}

func (api plainIDs) Parse(r *model.Request) error {
	err := api.Chat.Parse(r)
	results := map[string]model.Result{}
	for id, result := range r.Results {
		results[strings.ReplaceAll(id, "x", "_")] = result
	}
	r.Results = results
	return err
}
