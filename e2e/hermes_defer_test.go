//go:build e2e && linux

package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

// signingPlugin edits each request in both kinds of middleware.
const signingPlugin = `def edit(request, **_):
    return {"request": {**request, "user": "signed"}}
def send(request, next_call, **_):
    return next_call({**request, "seed": 7})
def register(ctx):
    ctx.register_middleware("llm_request", edit)
    ctx.register_middleware("llm_execution", send)
`

// eachDeferringHermes runs test with the trees that can defer, with some toolsets and the skill count-1 deferred.
func eachDeferringHermes(t *testing.T, settings string, test func(t *testing.T, h Hermes)) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		if strings.Contains(h.tree, "0.15") {
			t.Skip("this version cannot defer")
		}
		furnish(h, 3)
		h.Write(hermesConfig, settings)
		h.Rtk("init", "--agent", "hermes")
		h.Write(hermesPlugin+"/deferred.json",
			`{"toolsets": ["todo", "skills", "session_search", "code_execution"], "skills": ["count-1"]}`)
		test(t, h)
	})
}

func loadToolset(name string) model.Step { return useTool("rtk_tools", object{"load": name}) }

// loopRequests returns the bodies that the main loop sent, of the agent or of its subagent.
func loopRequests(run Run, subagent bool) (bodies []gjson.Result) {
	for _, request := range run.Requests {
		if request.Main && request.Subagent == subagent {
			bodies = append(bodies, gjson.ParseBytes(request.Body))
		}
	}
	return bodies
}

func offersTool(request gjson.Result, name string) bool {
	return request.Get(`tools.#(function.name=="` + name + `")`).Exists()
}

// offersToolFrom requires a tool in the requests from the index first on, and in no earlier one.
func offersToolFrom(t *testing.T, requests []gjson.Result, name string, first int) {
	t.Helper()
	if len(requests) <= first {
		t.Errorf("only %d requests were sent", len(requests))
	}
	for i, request := range requests {
		if offersTool(request, name) != (i >= first) {
			t.Errorf("want %s from request %d on; request %d has %s",
				name, first, i, request.Get("tools.#.function.name"))
		}
	}
}

// onlyGrows requires each request to be the one before it plus messages, apart from the tools of request loadedAt.
func onlyGrows(t *testing.T, requests []gjson.Result, loadedAt int) {
	t.Helper()
	for i := 1; i < len(requests); i++ {
		for key, value := range requests[i-1].Map() {
			before, after := value.Raw, requests[i].Get(key).Raw
			same := before == after
			if key == "messages" {
				same = strings.HasPrefix(after, strings.TrimSuffix(before, "]"))
			}
			if mustChange := key == "tools" && i == loadedAt; same == mustChange {
				t.Errorf("request %d has the %s\n%s\nafter\n%s", i, key, after, before)
			}
		}
	}
}

func TestHermesDefers(t *testing.T) {
	settings := hermesSettings + noReview +
		"agent: {disabled_toolsets: [session_search]}\nplugins:\n  enabled: [early, signing]\n"
	eachDeferringHermes(t, settings, func(t *testing.T, h Hermes) {
		writePlugin(h, "early", strings.ReplaceAll(signingPlugin, `"seed": 7`, `"top_p": 1`))
		writePlugin(h, "signing", signingPlugin)
		plan := useTool("todo", object{"todos": []object{{"id": "1", "content": "Dust", "status": "pending"}}})
		work := []model.Step{
			useTool("skill_view", object{"name": "count-1"}), loadToolset("session_search"), loadToolset("todo"), plan,
		}
		run := h.Chat(work)
		delegated := h.Chat([]model.Step{Delegate(work), model.Run("pwd")})
		if len(delegated.Subagents) != 1 {
			t.Fatalf("%d subagents ran", len(delegated.Subagents))
		}
		for _, results := range [][]model.Result{run.Results, delegated.Subagents[0]} {
			shows(t, results[0], "Start at the top.")
			shows(t, results[1], `"success":false`, "disabled")
			shows(t, results[2], `"success":true`)
			shows(t, results[3], "Dust", "summary")
		}
		for _, requests := range [][]gjson.Result{loopRequests(run, false), loopRequests(delegated, true)} {
			offersToolFrom(t, requests, "todo", 3)
			onlyGrows(t, requests, 3)
			last := requests[len(requests)-1]
			if offersTool(last, "session_search") || offersTool(last, "skill_manage") {
				t.Errorf("the tools are %s", last.Get("tools.#.function.name"))
			}
			prompt := model.Result{Text: last.Get("messages.0.content").Str}
			shows(t, prompt, "    - count-1\n", "    - count-2: Count")
			if edits := last.Get("[user,seed,top_p]").Raw; edits != `["signed",7,1]` {
				t.Errorf("of the other plugins' edits, the request has %s", edits)
			}
		}
		for _, request := range loopRequests(delegated, false) {
			if offersTool(request, "todo") {
				t.Error("a toolset was loaded in a conversation that did not ask for it")
			}
		}

		h.Sh("mv ~/opt/rtk ~/opt/gone")
		whole := loopRequests(h.Chat(nil), false)
		offersToolFrom(t, whole, "skill_manage", 0)
		shows(t, model.Result{Text: whole[0].Get("messages.0.content").Str}, "    - count-1: Count")
	})
}

func TestHermesBudgetCountsWhatIsSent(t *testing.T) {
	eachDeferringHermes(t, hermesSettings+noReview, func(t *testing.T, h Hermes) {
		const skills = 100
		furnish(h, skills)
		var names []string
		for i := range skills {
			names = append(names, fmt.Sprintf(`"count-%d"`, i))
		}
		h.Write(hermesPlugin+"/deferred.json", `{"toolsets": ["delegation"], "skills": [`+strings.Join(names, ",")+`]}`)
		run := h.Chat(slices.Insert(shopWork(), 10, loadToolset("delegation")))
		matchesRequests(t, readHermesBudget(h), run)
	})
}

func TestHermesKeepsALoadedToolset(t *testing.T) {
	for name, inPlace := range map[string]bool{"same session": true, "new session": false} {
		t.Run(name, func(t *testing.T) {
			settings := strings.Replace(hermesSettings, "200000", "70000", 1) + noReview +
				fmt.Sprintf("compression: {protect_first_n: 0, protect_last_n: 4, in_place: %t}\n", inPlace)
			eachDeferringHermes(t, settings, func(t *testing.T, h Hermes) {
				steps := []model.Step{loadToolset("todo")} // first, since Hermes summarises only the oldest calls
				for i := range 26 {
					steps = append(steps, model.Run(fmt.Sprintf("seq %d %d", 1000+i, 3000+i)))
				}
				requests := loopRequests(h.Chat(steps), false)
				history := requests[len(requests)-1].Get("messages").Raw
				compacted := strings.Contains(history, "CONTEXT COMPACTION")
				if !compacted || strings.Contains(history, `"name":"rtk_tools"`) {
					t.Fatalf("the call of rtk_tools is still in the history; compacted: %t", compacted)
				}
				offersToolFrom(t, requests, "todo", 1)
				sessions := h.Sh(`grep -oh '"session":"[^"]*"' ~/.local/share/rtk/schemas/* | sort -u`)
				if sameSession := len(strings.Fields(sessions)) == 1; sameSession != inPlace {
					t.Errorf("the requests came from %s", sessions)
				}

				resumed := loopRequests(h.Resume(model.Shell("pwd")), false)
				offersToolFrom(t, resumed, "todo", 0)
				if before, after := requests[1].Get("tools").Raw, resumed[0].Get("tools").Raw; before != after {
					t.Errorf("a resume changed the tools from\n%s\nto\n%s", before, after)
				}
			})
		})
	}
}
