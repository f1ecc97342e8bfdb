//go:build e2e && linux

package e2e

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

func essay(subject string, lines int) string {
	var text strings.Builder
	for i := range lines {
		fmt.Fprintf(&text, "Note %d on %s: prices are kept in cents, and rounded only once.\n", i, subject)
	}
	return text.String()
}

// furnished returns a world with memory, skills and files for both agents.
func furnished(t *testing.T) *World {
	w := New(t)
	w.Prompt = strings.TrimSpace(essay("the task", 8))
	for _, name := range []string{
		"CLAUDE.md", "AGENTS.md", "~/.claude/CLAUDE.md", "~/.codex/AGENTS.md", "cart/CLAUDE.md", "cart/notes.txt",
	} {
		w.Write(name, essay(name, 30))
	}
	for _, dir := range []string{"~/.claude", "~/.codex"} {
		for _, skill := range []string{"refunds", "invoices"} {
			w.Write(dir+"/skills/"+skill+"/SKILL.md",
				fmt.Sprintf("---\nname: %s\ndescription: How we handle %[1]s\n---\n%s", skill, essay(skill, 20)))
		}
	}
	return w
}

// chores are n steps, of which every third is other(i).
func chores(n int, other func(i int) model.Step) (steps []model.Step) {
	for i := range n {
		switch i % 3 {
		case 0:
			steps = append(steps, model.Run(fmt.Sprint("seq ", 40*(i+1))))
		case 1:
			steps = append(steps, model.Run(fmt.Sprintf("head -%d cart/notes.txt; ls -la . missing", i)))
		default:
			steps = append(steps, other(i))
		}
	}
	return steps
}

func budgetOf(w *World, agent string) gjson.Result {
	return jsonOf(w, "budget", "--agent", agent).Get("agents.0")
}

// matchesWire compares rtk budget with the requests of the runs.
func matchesWire(t *testing.T, w *World, agent string, compacts bool, runs ...Run) {
	t.Helper()
	truth := wireLayers{map[string]int64{}, map[string]int64{}, w.Prompt}
	var requests, compactions, input int64
	for _, run := range runs {
		for _, r := range run.Requests {
			if strings.HasSuffix(r.Path, "/count_tokens") {
				continue
			}
			requests, input = requests+1, input+r.Tokens
			if r.Compaction {
				compactions++
			}
			map[string]func(gjson.Result){"claude": truth.claude, "codex": truth.codex}[agent](gjson.ParseBytes(r.Body))
		}
	}
	if requests < 20 || compacts != (compactions > 0) {
		t.Fatalf("the conversation had %d requests and %d compactions", requests, compactions)
	}
	report := budgetOf(w, agent)
	if len(report.Get("layers").Array()) != len(truth.tokens) || report.Get("skipped").Int() != 0 {
		t.Errorf("the requests held %v, and the report is %s", truth.tokens, report.Raw)
	}
	for _, layer := range report.Get("layers").Array() {
		name, basis := layer.Get("name").Str, layer.Get("basis").Str
		near(t, name+" "+basis, layer.Get("tokens").Int(), truth.tokens[name],
			map[string]float64{"counted": 0.05, "inferred": 0.1}[basis])
	}
	near(t, "requests", report.Get("requests").Int(), requests, 0)
	near(t, "input", report.Get("input").Int(), input, 0.01)
	near(t, "explained", input-report.Get("unexplained").Int(), input, 0.1)
}

func claudeBypassing(w *World, steps []model.Step, flags ...string) Run {
	return w.Claude(steps, append(flags, "--permission-mode", "bypassPermissions")...)
}

func claudeChores(w *World, n int) []model.Step {
	return append([]model.Step{useTool("Skill", object{"skill": "refunds"})}, chores(n, func(i int) model.Step {
		if i%2 == 0 {
			return useTool("Read", object{"file_path": w.Path("cart/notes.txt"), "limit": i + 5})
		}
		return useTool("Write", object{"file_path": w.Path(fmt.Sprint("plan", i)), "content": essay("the plan", i)})
	})...)
}

func TestBudgetMatchesClaude(t *testing.T) {
	t.Run("resumed and forked", func(t *testing.T) {
		w := furnished(t)
		matchesWire(t, w, "claude", false,
			claudeBypassing(w, append(claudeChores(w, 20), useTool("ToolSearch", object{"query": "select:WebFetch"}))),
			claudeBypassing(w, model.Shell("seq 500"), "--continue"),
			claudeBypassing(w, model.Shell("seq 600"), "--continue", "--fork-session"))
	})
	t.Run("subagent and compaction", func(t *testing.T) {
		w := furnished(t)
		w.Write(claudeSettings, `{"autoCompactWindow":100000}`)
		delegate := model.Do(model.Call{
			Tool:     "Agent",
			Input:    object{"description": "look", "prompt": model.SubagentTask, "subagent_type": "general-purpose"},
			Subagent: claudeChores(w, 4),
		})
		steps := slices.Concat(claudeChores(w, 8), []model.Step{delegate}, bulk(4), claudeChores(w, 4))
		matchesWire(t, w, "claude", true, claudeBypassing(w, steps))
	})
}

// bulk is n commands that print about 14,000 tokens each.
func bulk(n int) (steps []model.Step) {
	for i := range n {
		steps = append(steps, model.Run(fmt.Sprint("seq ", 5000+i)))
	}
	return steps
}

func codexChores(n int) []model.Step {
	return append(model.Shell("cat ~/.codex/skills/refunds/SKILL.md"), chores(n, func(i int) model.Step {
		return model.Do(model.Call{
			Tool: "view_image", Input: object{"path": fmt.Sprint("missing", i, ".png")},
			Script: fmt.Sprintf("text(%q)", essay("the plan", i)),
		})
	})...)
}

func TestBudgetMatchesCodex(t *testing.T) {
	t.Run("resumed and forked", func(t *testing.T) {
		w := furnished(t)
		first := w.Codex(codexChores(20))
		id := regexp.MustCompile(`session id: (\S+)`).FindStringSubmatch(first.Stderr)[1]
		oversized := model.Do(model.Call{Command: "seq 20000", Input: object{"max_output_tokens": 30000}})
		matchesWire(t, w, "codex", false, first, w.Codex(model.Shell("seq 500"), "resume", id),
			w.Codex([]model.Step{oversized}, "fork", id))
	})
	t.Run("compaction", func(t *testing.T) {
		w := furnished(t)
		steps := slices.Concat(codexChores(12), bulk(2), codexChores(6))
		matchesWire(t, w, "codex", true, w.Codex(steps, "-c", "model_auto_compact_token_limit=35000"))
	})
	t.Run("code mode with a subagent and a compaction", func(t *testing.T) {
		w := furnished(t)
		delegate := model.Do(model.Call{
			Tool: "collaboration.spawn_agent", Input: object{"task_name": "look", "message": model.SubagentTask},
			Subagent: codexChores(4),
		})
		steps := slices.Concat(codexChores(8), []model.Step{delegate}, bulk(2), codexChores(6))
		matchesWire(t, w, "codex", true, w.CodexCodeMode(steps, "-c", "model_auto_compact_token_limit=38000"))
	})
}

func TestBudgetAdviceWorks(t *testing.T) {
	for _, agent := range []struct {
		name, file, open, separator, end string
		run                              launcher
		levers                           []string
	}{
		{"claude", claudeSettings, "{", ",", "}", claudeBypassing, []string{"tools", "skills", "memory"}},
		{"codex", codexConfig, "", "\n", "\n", (*World).CodexCodeMode, []string{"tools", "skills"}},
	} {
		t.Run(agent.name, func(t *testing.T) {
			w := furnished(t)
			idle := model.Shell(slices.Repeat([]string{"true"}, 8)...)
			before := agent.run(w, slices.Concat(bulk(3), idle)).Requests[0].Tokens
			report := budgetOf(w, agent.name)
			follow := func(kind string) gjson.Result {
				lever := report.Get(`levers.#(kind=="` + kind + `")`)
				var settings []string
				for i, quoted := range strings.Split(lever.Get("[by_hand,advice].0").Str, "`") {
					if i%2 == 1 && !strings.HasPrefix(quoted, "/") {
						settings = append(settings, quoted)
					}
				}
				w.Write(agent.file, agent.open+strings.Join(settings, agent.separator)+agent.end)
				return lever
			}
			for _, kind := range agent.levers {
				lever := follow(kind)
				saved, predicted := before-agent.run(w, nil).Requests[0].Tokens, lever.Get("per_request").Int()
				// What introduces the thing goes with it, so it may save more.
				t.Logf("%s: predicted %d, saved %d", kind, predicted, saved)
				if predicted == 0 || saved < predicted*9/10 {
					t.Errorf("following %s", lever.Raw)
				}
			}
			lever := follow("history")
			compacts := func(r model.Request) bool { return r.Compaction }
			if !slices.ContainsFunc(agent.run(w, bulk(3)).Requests, compacts) {
				t.Errorf("no compaction after following %s", lever.Raw)
			}
		})
	}
}
