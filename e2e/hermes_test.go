//go:build e2e && linux

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

// rewritingPlugin does what the existing rtk plugins for Hermes do.
const rewritingPlugin = `import subprocess
def rewrite(tool_name, args, **_):
    if tool_name == "terminal":
        done = subprocess.run(["rtk", "rewrite", args["command"]], capture_output=True, text=True)
        if done.returncode in (0, 3) and done.stdout.strip():
            args["command"] = ": RTK && " + done.stdout.strip()
def register(ctx):
    ctx.register_hook("pre_tool_call", rewrite)
`

func writePlugin(h Hermes, name, code string) {
	h.Write("~/.hermes/plugins/"+name+"/plugin.yaml", "name: "+name+"\nversion: '1'\ndescription: test\n")
	h.Write("~/.hermes/plugins/"+name+"/__init__.py", code)
}

// enableRewriting sets up such a plugin, with rtk on the PATH of Hermes and of its shell.
func enableRewriting(h Hermes) {
	writePlugin(h, "rtk-rewrite", rewritingPlugin)
	h.Write(hermesConfig, hermesSettings+"plugins:\n  enabled: [rtk-rewrite]\n")
	h.Sh(`mkdir ~/bin && ln -s ~/opt/rtk ~/bin && echo 'PATH=$HOME/bin:$PATH' >>~/.profile`)
}

func stockShelves(h Hermes) {
	for i := range 12 {
		h.Write(fmt.Sprintf("item%d.txt", i), "item\n")
	}
	h.Write("价格.txt", "item\n")
}

// fields returns the object at the start of a result.
func fields(t *testing.T, result model.Result) (o object) {
	t.Helper()
	if err := json.NewDecoder(strings.NewReader(result.Text)).Decode(&o); err != nil {
		t.Fatalf("%+v: %v", result, err)
	}
	return o
}

// showsListing requires every name of stockShelves, in a listing that rtk folded or did not.
func showsListing(t *testing.T, result model.Result, folded bool) {
	t.Helper()
	shows(t, result, "item0.txt", "item11.txt", "价格.txt")
	if raw := strings.Count(result.Text, "-rw-r--r--") >= 12; raw == folded {
		t.Errorf("want folded = %v; the model was shown\n%s", folded, result.Text)
	}
}

func isWorking(t *testing.T, h Hermes, attempted, rewritten int) {
	t.Helper()
	m := h.Metrics("--agent", "hermes")
	if m.Attempted != attempted || m.Rewritten != rewritten || m.Missing != 0 || m.Verdict != "working" {
		t.Errorf("want %d attempted and %d rewritten; metrics: %+v", attempted, rewritten, m)
	}
	h.Rtk("doctor", "--agent", "hermes")
}

func TestHermesFires(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		stockShelves(h)
		h.Rtk("init", "--agent", "hermes")
		showsListing(t, h.Chat(model.Shell("ls -la")).Results[0], true)
		isWorking(t, h, 1, 1)
		for _, result := range h.Chat(model.Shell(slices.Repeat([]string{"ls -la"}, 20)...)).Results {
			showsListing(t, result, true)
		}
		isWorking(t, h, 21, 21)
	})
}

func TestHermesSlashCommand(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		stockShelves(h)
		h.Rtk("init", "--agent", "hermes")
		h.Interact(model.Shell("ls -la"), func(terminal *Terminal) {
			terminal.Type("go")
			terminal.Await("done")
			for typed, report := range map[string]string{"/rtk": "metrics", "/rtk doctor": "doctor"} {
				terminal.Type(typed)
				want := strings.Split(strings.TrimSpace(h.Rtk(report, "--agent", "hermes")), "\n")
				printed := terminal.Await(want[len(want)-1])
				for _, line := range want {
					if !strings.Contains(printed, line) && !strings.Contains(line, "ago") &&
						!strings.Contains(line, "now") {
						t.Errorf("%s did not print %q in\n%s", typed, line, printed)
					}
				}
			}
		})
		isWorking(t, h, 1, 1)
	})
}

func TestHermesWithARewritingPlugin(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		stockShelves(h)
		enableRewriting(h)
		showsListing(t, h.Chat(model.Shell("ls -la")).Results[0], true)
		for _, m := range []Metrics{h.Metrics(), h.Metrics("--agent", "hermes")} {
			if m.Attempted != 1 || m.Rewritten != 1 || m.Executed != 1 || m.Verdict != "working" {
				t.Errorf("metrics: %+v", m)
			}
		}
		h.Rtk("doctor", "--agent", "hermes")
	})
}

func TestHermesReplacesARewritingPlugin(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		stockShelves(h)
		enableRewriting(h)
		before := h.Read(hermesConfig)
		if said := h.Rtk("init", "--agent", "hermes"); !strings.Contains(said, "rtk-rewrite") {
			t.Errorf("rtk init said\n%s", said)
		}
		showsListing(t, h.Chat(model.Shell("ls -la")).Results[0], true)
		isWorking(t, h, 1, 1)
		if m := h.Metrics(); m.Executed != 0 {
			t.Errorf("the other plugin still rewrites: %+v", m)
		}
		h.Rtk("init", "--agent", "hermes", "--uninstall")
		if after := h.Read(hermesConfig); after != before {
			t.Errorf("config.yaml was\n%s\nand is\n%s", before, after)
		}
	})
}

// withLast is the step that calls a tool with key set to what pattern captures in the latest result it matches.
func withLast(pattern, tool, key string, input object) model.Step {
	return func(earlier []model.Result) model.Call {
		input := maps.Clone(input)
		for _, result := range earlier {
			if match := regexp.MustCompile(pattern).FindStringSubmatch(result.Text); match != nil {
				input[key] = match[1]
			}
		}
		return model.Call{Tool: tool, Input: input}
	}
}

func TestHermesKindsOfCall(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		h.Sample()
		stockShelves(h)
		h.Write("keep/stock.txt", "")
		for i := range 40 {
			name := fmt.Sprintf("warehouse/inventory/shelf%d.txt", i/10)
			h.Sh(fmt.Sprintf("mkdir -p warehouse/inventory && echo 'needle %02d 针' >>%s", i, name))
		}
		const process = `(proc_\w+)`
		steps := []model.Step{
			model.Run("go test -v ./..."),
			model.Do(model.Call{Command: "ls -la", With: []model.Call{{Command: "git status"}}}),
			model.Do(model.Call{Command: "go test -v .", Input: object{"background": true}}),
			withLast(process, "process", "session_id", object{"action": "wait", "timeout": 60}),
			withLast(process, "process", "session_id", object{"action": "log"}),
			// Only with context does Hermes add its hint.
			useTool("search_files", object{
				"pattern": "needle", "path": h.Path("warehouse"), "limit": 30, "context": 1,
			}),
			useTool("execute_code", object{
				"code": "from hermes_tools import terminal\nprint(terminal('ls -la')['output'])",
			}),
			useTool("read_file", object{"path": "build.sh"}),
			model.Run("rm -rf keep"),
			Delegate(model.Shell("ls -la")),
		}
		without := h.Chat(steps).Results
		h.Rtk("init", "--agent", "hermes")
		run := h.Chat(steps)
		with := run.Results
		for _, pair := range [][2]model.Result{
			{without[0], with[0]}, {without[1], with[1]}, {without[1].With[0], with[1].With[0]},
			{without[3], with[3]}, {without[4], with[4]}, {without[5], with[5]},
		} {
			keys := func(i int) []string { return slices.Sorted(maps.Keys(fields(t, pair[i]))) }
			if len(pair[1].Text) > len(pair[0].Text)-60 || !slices.Equal(keys(0), keys(1)) {
				t.Errorf("without rtk: %+v\nwith: %+v", pair[0], pair[1])
			}
		}
		for _, failure := range []model.Result{with[0], with[3], with[4]} {
			shows(t, failure, GoTestFailure)
		}
		if fields(t, with[0])["exit_code"] != 1.0 || fields(t, with[3])["exit_code"] != 1.0 {
			t.Errorf("a failure's status changed:\n%s\n%s", with[0].Text, with[3].Text)
		}
		showsListing(t, with[1], true)
		shows(t, with[1].With[0], "warehouse/", "notes.txt")
		hits := regexp.MustCompile(`needle \d\d 针`).FindAllString(with[5].Text, -1)
		if len(slices.Compact(hits)) != 30 {
			t.Errorf("%d hits in\n%s", len(hits), with[5].Text)
		}
		_, hint, ok := strings.Cut(without[5].Text, "[Hint:")
		if !ok || !strings.HasSuffix(with[5].Text, "[Hint:"+hint) {
			t.Errorf("the hint of\n%s\nis not at the end of\n%s", without[5].Text, with[5].Text)
		}
		showsListing(t, with[6], false)
		for _, i := range []int{7, 8} {
			if with[i].Text != without[i].Text {
				t.Errorf("without rtk: %+v\nwith: %+v", without[i], with[i])
			}
		}
		shows(t, with[8], "BLOCKED")
		h.Read("keep/stock.txt")
		showsListing(t, run.Subagents[0][0], true)
		if m := h.Metrics("--agent", "hermes"); m.Verdict != "working" || m.Rewritten != 7 || m.Missing != 0 {
			t.Errorf("metrics: %+v", m)
		}
		h.Rtk("doctor", "--agent", "hermes")
	})
}

func TestHermesRecallsACutAndKeepsNoKey(t *testing.T) {
	EachHermes(t, func(t *testing.T, h Hermes) {
		const key, notice = "sk-proj-madeUp0123456789madeUp0123456789madeUp", `rtk recall (\w+)`
		h.Write("bundle.js", "")
		h.Write("package-lock.json", "{\n}\n")
		h.Sh("git add . && git commit -qm 'Open the shop'")
		var lock strings.Builder
		for i := range 200 {
			fmt.Fprintf(&lock, "  \"node_modules/part%d\": {\"version\": \"1.0.%[1]d\"},\n", i)
		}
		h.Write("package-lock.json", "{\n"+lock.String()+"}\n")
		h.Write("bundle.js", "sign('"+key+"')\n")
		h.Rtk("init", "--agent", "hermes")
		results := h.Chat([]model.Step{
			model.Run("git diff"),
			withLast(notice, "rtk_recall", "id", object{}),
			withLast(notice, "rtk_recall", "id", object{"pattern": `part177"`}),
			useTool("rtk_recall", object{"id": "zzzzzz"}),
			func(earlier []model.Result) model.Call { return Recall("")(earlier[:1]) },
		}).Results
		if strings.Contains(results[0].Text, "part177") {
			t.Errorf("nothing was cut from\n%s", results[0].Text)
		}
		for _, whole := range []model.Result{results[1], results[4]} {
			if output, _ := fields(t, whole)["output"].(string); strings.Count(output, "node_modules/part") != 200 {
				t.Errorf("%+v", whole)
			}
		}
		showsWithout(t, results[2], "part176", "1.0.177")
		if unknown := fields(t, results[3]); unknown["success"] != false || unknown["error"] == nil {
			t.Errorf("an unknown ID gave %s", results[3].Text)
		}
		grep := func(text string) Output { return h.Exec(nil, "grep", "-rlF", text, h.Path("~/.local/share/rtk")) }
		if saved, leaked := grep("sign("), grep(key); saved.Status != 0 || leaked.Status != 1 {
			t.Errorf("the key's line is in %+v, and the key in %+v", saved, leaked)
		}
	})
}
