//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
	"github.com/rtk/rtk/internal/tokens"
)

// noReview turns off the review after ten steps, which races Hermes' exit and which it does not record.
const noReview = "skills: {creation_nudge_interval: 0}\n"

type hermesBudget struct {
	Requests, Input, Unexplained int64
	Layers                       []struct {
		Name, Basis string
		Tokens      int64
	}
	Levers []struct {
		Kind       string
		ByHand     string `json:"by_hand"`
		PerRequest int64  `json:"per_request"`
	}
}

func readHermesBudget(h Hermes) hermesBudget {
	h.T.Helper()
	var budget hermesBudget
	h.check(json.Unmarshal([]byte(budgetOf(h.World, "hermes").Raw), &budget))
	return budget
}

// chatLayers sums what the requests of the main loop held, by layer.
func chatLayers(run Run) (layers map[string]int64, requests, input int64) {
	layers = map[string]int64{}
	byRole := map[string]string{"system": "prompt", "user": "user", "assistant": "model", "tool": "other_tools"}
	for _, request := range run.Requests {
		if !request.Main {
			continue
		}
		requests, input = requests+1, input+request.Tokens
		for _, tool := range gjson.GetBytes(request.Body, "tools").Array() {
			layers["schemas"] += tokens.Count(tool.Raw)
		}
		called := map[string]string{}
		for _, message := range gjson.GetBytes(request.Body, "messages").Array() {
			content := message.Get("content").Str
			layer := byRole[message.Get("role").Str]
			switch {
			case called[message.Get("tool_call_id").Str] == "terminal":
				layer = "terminal"
			case strings.HasPrefix(content, "[CONTEXT COMPACTION"), strings.HasPrefix(content, "[PRIOR CONTEXT"):
				layer = "prompt"
			case strings.HasPrefix(content, "[ASYNC DELEGATION"):
				layer = "other_tools"
			}
			layers[layer] += tokens.Count(content)
			for _, call := range message.Get("tool_calls").Array() {
				called[call.Get("id").Str] = call.Get("function.name").Str
				layers["model"] += tokens.Count(call.Get("function.arguments").Str)
			}
		}
	}
	layers["prompt_and_schemas"] = layers["prompt"] + layers["schemas"]
	return layers, requests, input
}

// matchesRequests holds the budget against what the model received, and returns the inferred layers.
func matchesRequests(t *testing.T, b hermesBudget, run Run) (inferred string) {
	t.Helper()
	truth, requests, input := chatLayers(run)
	if b.Requests != requests || b.Input != input || requests < 20 || len(b.Layers) < 5 {
		t.Errorf("the model received %d requests of %d tokens; budget: %+v", requests, input, b)
	}
	rest := b.Input
	for _, layer := range b.Layers {
		allowed, want := 0.05, truth[layer.Name]
		if layer.Basis != "counted" {
			allowed, inferred = 0.10, inferred+layer.Name
		}
		if want > 0 || layer.Tokens > 0 {
			near(t, layer.Name+" "+layer.Basis, layer.Tokens, want, allowed)
		}
		rest -= layer.Tokens
	}
	t.Logf("unexplained: %d of %d, in %d requests", b.Unexplained, b.Input, b.Requests)
	if b.Unexplained != rest || 10*max(rest, -rest) >= b.Input {
		t.Errorf("the layers leave %d", rest)
	}
	return inferred
}

// furnish gives Hermes skills, memory and a project to work on.
func furnish(h Hermes, skills int) {
	stockShelves(h)
	for i := range skills {
		h.Write(fmt.Sprintf("~/.hermes/skills/shop/count-%d/SKILL.md", i),
			fmt.Sprintf("---\nname: count-%d\ndescription: Count 货架 %[1]d, note gaps; order 12/24/48 "+
				"(A-Z), then file it.\n---\nStart at the top.\n", i))
	}
	h.Write("~/.hermes/memories/MEMORY.md", strings.Repeat("The shop opens at nine. ", 40))
	h.Write("~/.hermes/memories/USER.md", "Likes short answers.")
	h.Write("AGENTS.md", strings.Repeat("Keep prices in 价格.txt.\n", 30))
}

func shopWork() []model.Step {
	steps := []model.Step{
		useTool("skill_view", object{"name": "count-1"}), useTool("search_files", object{"pattern": "item"}),
	}
	for i := range 9 {
		steps = append(steps,
			model.Run(fmt.Sprintf("ls -la . 价格.txt && seq %d", 40*i+1)),
			useTool("read_file", object{"path": fmt.Sprintf("item%d.txt", i)}))
	}
	return steps
}

func TestHermesBudget(t *testing.T) {
	for _, c := range []struct {
		name, inferred   string
		plugin, subagent bool
	}{
		{"plugin", "", true, false},
		{"no plugin", "schemas", false, false},
		{"plugin, subagent", "prompt", true, true},
		{"no plugin, subagent", "prompt_and_schemas", false, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			EachHermes(t, func(t *testing.T, h Hermes) {
				furnish(h, 5)
				h.Write(hermesConfig, hermesSettings+noReview)
				steps := shopWork()
				if c.subagent {
					steps = append(steps, Delegate(model.Shell("ls -la", "git status")), model.Run("pwd"))
				}
				if c.plugin {
					h.Rtk("init", "--agent", "hermes")
				}
				run := h.Chat(steps)
				if inferred := matchesRequests(t, readHermesBudget(h), run); inferred != c.inferred {
					t.Errorf("inferred %q, want %q", inferred, c.inferred)
				}
				if !c.plugin {
					return
				}
				records, want := h.Sh("cat ~/.local/share/rtk/schemas/*"), 1+len(run.Subagents)
				if strings.Count(records, "\n") != want || strings.Contains(records, "description") {
					t.Errorf("want %d records of sizes alone, got\n%s", want, records)
				}
			})
		})
	}
}

func TestHermesBudgetFollowsCompaction(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		smallWindow := strings.Replace(hermesSettings, "200000", "90000", 1)
		h.Write(hermesConfig, smallWindow+noReview+"compression: {protect_last_n: 4}\n")
		h.Rtk("init", "--agent", "hermes")
		var steps []model.Step
		for i := range 24 {
			steps = append(steps, model.Run(fmt.Sprintf("seq %d %d", 1000+i, 3000+i)))
		}
		run := h.Chat(steps)
		if last := run.Requests[len(run.Requests)-2]; !strings.Contains(string(last.Body), "CONTEXT COMPACTION") {
			t.Fatal("Hermes did not compact")
		}
		b := readHermesBudget(h)
		if !strings.Contains(h.tree, "0.15") {
			matchesRequests(t, b, run)
			return
		}
		// This version loses the messages of a turn that it compacts midway. No layer may be charged with them.
		truth, requests, input := chatLayers(run)
		t.Logf("unexplained: %d of %d", b.Unexplained, b.Input)
		if b.Requests != requests || b.Input != input || b.Unexplained <= 0 {
			t.Errorf("the model received %d requests of %d tokens; budget: %+v", requests, input, b)
		}
		for _, layer := range b.Layers {
			if float64(layer.Tokens) > 1.05*float64(truth[layer.Name]) {
				t.Errorf("%+v, but %d were sent", layer, truth[layer.Name])
			}
		}
	})
}

func TestHermesBudgetAdvice(t *testing.T) {
	for kind, skills := range map[string]int{"tools": 5, "skills": 400} {
		t.Run(kind, func(t *testing.T) {
			EachHermes(t, func(t *testing.T, h Hermes) {
				furnish(h, skills)
				h.Rtk("init", "--agent", "hermes")
				steps := shopWork()[:3]
				before := firstMain(h.Chat(steps))
				top := readHermesBudget(h).Levers[0]
				if top.Kind != kind {
					t.Fatalf("the top lever is %+v", top)
				}
				followHermesAdvice(h, top.ByHand)
				after := h.Chat(steps)
				shows(t, after.Results[0], "Start at the top.")
				showsListing(t, after.Results[2], true)
				near(t, "the saving", before-firstMain(after), top.PerRequest, 0.1)
				for _, lever := range readHermesBudget(h).Levers {
					if lever.Kind == kind {
						t.Errorf("still advised: %+v", lever)
					}
				}
			})
		})
	}
}

func firstMain(run Run) int64 {
	for _, request := range run.Requests {
		if request.Main {
			return request.Tokens
		}
	}
	return 0
}

// followHermesAdvice does what the words say: it runs a command, or edits a file.
func followHermesAdvice(h Hermes, advice string) {
	h.T.Helper()
	command := regexp.MustCompile("^Run `hermes ([^`]+)`").FindStringSubmatch(advice)
	edit := regexp.MustCompile("^In (.+), under `(\\w+:)`, [^`]+`([^`]+)`").FindStringSubmatch(advice)
	switch {
	case command != nil:
		args := append([]string{h.tree + "/hermes"}, strings.Fields(command[1])...)
		server := model.Start(model.Chat{}, nil) // refuses whatever Hermes tries to fetch
		defer server.Close()
		h.succeed(advice, h.Exec(h.env(server.URL), hermesPython, args...))
	case edit != nil:
		h.Write(edit[1], h.Read(edit[1])+edit[2]+"\n  "+edit[3]+"\n")
	default:
		h.T.Fatalf("cannot follow %q", advice)
	}
}
