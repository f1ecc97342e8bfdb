//go:build e2e && linux

package e2e

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/rtk/rtk/e2e/model"
)

const (
	codexAllow = `prefix_rule(pattern=[["make", "./test.sh"], "allowed"], decision="allow")
prefix_rule(pattern=["docker", "compose", "exec", "allowed"], decision="allow")
`
	codexRestrict = `prefix_rule(pattern=[["make", "./test.sh"], "asked"], decision="prompt")
prefix_rule(pattern=[["make", "./test.sh"], "denied"], decision="forbidden")
prefix_rule(pattern=["docker", "compose", "exec", "asked"], decision="prompt")
prefix_rule(pattern=["docker", "compose", "exec", "denied"], decision="forbidden")
`
	codexRequirements = `[rules]
prefix_rules = [
  {pattern = [{token = "make"}, {token = "asked"}], decision = "prompt"},
  {pattern = [{token = "make"}, {any_of = ["denied"]}], decision = "forbidden"},
  {pattern = [{token = "./test.sh"}, {any_of = ["asked", "denied"]}], decision = "forbidden"},
  {pattern = [{token = "docker"}, {token = "compose"}, {token = "exec"}, {token = "asked"}], decision = "prompt"},
  {pattern = [{token = "docker"}, {token = "compose"}, {token = "exec"}, {token = "denied"}], decision = "forbidden"},
]
`
	// Each target says that it ran, and where it could write. Its first lines give rtk something to fold.
	codexMakefile = "allowed asked denied unlisted:\n\t@yes one more step | head -20\n" +
		"\t@echo ran-$@ $$(touch ~/probe 2>/dev/null && echo writes-home) " +
		"$$(touch probe 2>/dev/null && echo writes-project)\n"
)

// codexOutcome is what ran and in which sandbox, or how it was refused.
func codexOutcome(result model.Result) string {
	text := result.Text
	if strings.Contains(text, "exec_command failed") || strings.Contains(text, "reject command") {
		const reasons = `approval request failed|policy forbids|approval required by policy|rm -f style|approval policy`
		return "refused: " + regexp.MustCompile(reasons).FindString(text)
	}
	return strings.Join(regexp.MustCompile(`exited with code \d+|ran-\w+|writes-\w+`).FindAllString(text, -1), " ")
}

// codexShapes are the ways in which a line runs one of the Makefile's targets.
var codexShapes = []string{
	"make TARGET", "ls && make TARGET", "A=1 make TARGET", "timeout 9 make TARGET", "cd sub && make TARGET",
	"make TARGET | tail -5", "make TARGET | tee log", "make TARGET | cat", "make TARGET | sort", "make TARGET | uniq",
	"echo A=1 | xargs make TARGET", "./test.sh TARGET", "docker compose exec TARGET make TARGET",
}

func codexMatrix(w *World) (steps []model.Step) {
	for _, target := range []string{"allowed", "asked", "denied", "unlisted"} {
		for _, shape := range codexShapes {
			steps = append(steps, model.Run(strings.ReplaceAll(shape, "TARGET", target)))
		}
	}
	escalation := object{"sandbox_permissions": "require_escalated", "justification": "test"}
	return append(steps,
		model.Run("rm -rf gone && make unlisted"),
		model.Do(model.Call{Command: "make denied", Input: object{"workdir": w.Path("~/elsewhere")}}),
		model.Do(model.Call{Command: "make unlisted", Input: escalation}))
}

func TestCodexKeepsPermissions(t *testing.T) {
	const user, project = "~/.codex/rules/default.rules", ".codex/rules/team.rules"
	cells, outcomes := 0, map[string]bool{}
	for _, c := range []struct {
		name, rules, trust, flags string
		start                     string // the folder in which Codex starts
		codeMode                  bool
		wraps                     bool
	}{
		{"user rules", user, "", "-s workspace-write", ".", false, true},
		{"project rules", project, "trusted", "-s read-only", ".", true, true},
		{"untrusted project", project, "untrusted", "-s workspace-write", ".", false, false},
		{"managed rules", "/etc/codex/rules/all.rules", "trusted",
			`-s workspace-write -c approval_policy="never"`, ".", false, true},
		{"no sandbox", user, "trusted", "--dangerously-bypass-approvals-and-sandbox", ".", true, true},
		{"from a subfolder", project, "trusted", "-s workspace-write", "web", false, true},
		{"from a link to a subfolder", project, "trusted", "-s workspace-write", "~/link", false, true},
		{"from a worktree", project, "trusted", "-s workspace-write", "~/tree/web", false, true},
		{"rules ignored by a flag", user, "", "-s danger-full-access --ignore-rules", ".", false, true},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := New(t)
			w.Need("make")
			for _, dir := range []string{".", "sub", "web", "web/sub", "~/elsewhere"} {
				w.Write(dir+"/Makefile", codexMakefile)
				w.Write(dir+"/test.sh", makeScript)
			}
			w.StandInDocker()
			w.Write(c.rules, codexAllow+codexRestrict)
			if strings.HasPrefix(c.rules, "/etc") {
				w.Write(c.rules, codexAllow)
				w.Write("/etc/codex/requirements.toml", codexRequirements)
			}
			installInCodex(w)
			if c.trust != "" {
				trust := fmt.Sprintf("[projects.%q]\ntrust_level = %q\n", w.Project, c.trust)
				w.Write(codexConfig, w.Read(codexConfig)+trust)
			}
			w.Sh("git add . && git commit -qm start && git worktree add -q ~/tree && ln -s $PWD/web ~/link")
			w.Project = w.Path(c.start)
			w.Env = append(w.Env, "PWD="+w.Project)
			launch := w.Codex
			if c.codeMode {
				launch = w.CodexCodeMode
			}
			steps := codexMatrix(w)
			bare := launch(steps, strings.Fields(c.flags+" -c features.hooks=false")...).Results
			hooked := launch(steps, strings.Fields(c.flags)...).Results
			for i := range steps {
				want, got := codexOutcome(bare[i]), codexOutcome(hooked[i])
				cells++
				if got != want || want == "" {
					t.Errorf("%+v: %q with rtk, %q without\n%s", bare[i].Call, got, want, hooked[i].Text)
				}
				outcomes[want] = true
			}
			refused := func(r model.Result) bool { return codexOutcome(r) == "refused: policy forbids" }
			if c.start != "." && !slices.ContainsFunc(bare, refused) {
				t.Error("the project's rules are not in force here")
			}
			wrapped, verdict := 0, "doing-nothing"
			if c.wraps { // each unlisted line but the escalated one
				wrapped, verdict = len(codexShapes), "working"
			}
			if m := w.Metrics(); m.Attempted != len(steps) || m.Rewritten != wrapped || m.Verdict != verdict {
				t.Errorf("metrics: %+v", m)
			}
		})
	}
	t.Logf("%d cells, with these outcomes:\n%s", cells, strings.Join(slices.Sorted(maps.Keys(outcomes)), "\n"))
}

// The rules package's own test holds rtk to the same verdicts.
func TestCodexComputesRules(t *testing.T) {
	w := New(t)
	w.Write("a.rules", w.Read(toolsDir+"/codex/computed.rules"))
	for line, want := range gjson.Parse(w.Read(toolsDir + "/codex/computed.json")).Map() {
		out := w.Exec(nil, w.CodexBinary(), strings.Fields("execpolicy check --rules a.rules "+line)...)
		if got := gjson.Get(w.succeed(line, out), "decision").Str; got != want.Str {
			t.Errorf("%s: Codex says %q, want %q", line, got, want.Str)
		}
	}
}

func TestCodexRulesSeeBehindRtk(t *testing.T) {
	w := New(t)
	w.Need("make")
	w.Write("Makefile", codexMakefile)
	w.Write("~/.codex/rules/default.rules", codexAllow+codexRestrict)
	installInCodex(w)
	shown := w.Codex(model.Shell("rtk make allowed", "rtk make asked", "rtk bypass make denied", "rtk make unlisted"),
		"-s", "workspace-write").Results
	for i, want := range []string{
		"exited with code 0 ran-allowed writes-home writes-project",
		"refused: approval request failed",
		"refused: policy forbids",
		"exited with code 0 ran-unlisted writes-project",
	} {
		if got := codexOutcome(shown[i]); got != want {
			t.Errorf("%s: got %q, want %q\n%s", shown[i].Call.Command, got, want, shown[i].Text)
		}
	}
}
