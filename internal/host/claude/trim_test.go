package claude

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/claude/rules"
)

func groups(kind host.GroupKind, names string) (all []host.Group) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, host.Group{Kind: kind, Name: name})
	}
	return all
}

// trimmed plans all that is offered with those settings, and returns the names too.
func trimmed(t *testing.T, settings string, usage host.Usage) (host.Trim, string) {
	t.Helper()
	dir, global := t.TempDir(), host.Setup{Global: true}
	t.Setenv("CLAUDE_CONFIG_DIR", dir)
	if settings != "" {
		if err := os.WriteFile(filepath.Join(dir, "settings.json"), []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	offers, err := agent{}.Offers(global, usage)
	if err != nil {
		t.Fatal(err)
	}
	trim, err := agent{}.SetAside(global, offers)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, offer := range offers {
		names = append(names, offer.Name)
	}
	return trim, strings.Join(names, " ")
}

func TestOffersLeaveWhatMustStay(t *testing.T) {
	const needed = "Bash Read Edit Write NotebookEdit Grep Glob TaskStop KillShell BashOutput TaskOutput Monitor " +
		"AskUserQuestion EnterPlanMode ExitPlanMode Skill ToolSearch DeferredToolPlaceholder OfALaterVersion "
	usage := host.Usage{
		Unused: append(groups(host.Tools, needed+"Agent ScheduleWakeup WebFetch mcp__db"),
			groups(host.Skills, "workflow-authoring plugin:lint mine v1.2")...),
		Others: groups(host.Skills, "loop"),
	}
	_, got := trimmed(t, `{"permissions":{"deny":["WebFetch"]},"skillOverrides":{"mine":"on"}}`, usage)
	if want := "Agent mcp__db v1.2"; got != want {
		t.Errorf("offered %q, want %q", got, want)
	}
}

func TestDeniedToolsLeaveCommandsToRTK(t *testing.T) {
	usage := host.Usage{Unused: groups(host.Tools, "mcp__Bash")}
	for name := range spareTools {
		usage.Unused = append(usage.Unused, groups(host.Tools, name)...)
	}
	trim, _ := trimmed(t, "", usage)
	if _, err := trim.Apply(); err != nil {
		t.Fatal(err)
	}
	loaded, err := rules.Load(rules.Dirs{User: userDir()})
	if err != nil || loaded.Restricted("go test ./...") {
		t.Errorf("the command is restricted, or %v", err)
	}
}

func TestTakeOutKeepsLaterEdits(t *testing.T) {
	usage := host.Usage{Unused: append(groups(host.Tools, "Agent Workflow"), groups(host.Skills, "a.b c")...)}
	for _, c := range []struct{ before, old, edited, want string }{
		{before: "", want: ""},
		{before: `{"permissions":{"deny":[]}}`, want: `{"permissions":{"deny":[]}}`},
		{`{"x":1}`, `"x":1`, `"x":2`, `{"x":2}`},
		{`{"x":1}`, `"Agent"`, `"Agent(Plan)"`, `{"x":1,"permissions":{"deny":["Agent(Plan)"]}}`},
		{`{"x":1}`, userOnly, "off", `{"x":1,"skillOverrides":{"a.b":"off"}}`},
	} {
		trim, _ := trimmed(t, c.before, usage)
		edited := strings.Replace(string(trim.Changes[0].After), c.old, c.edited, 1)
		got, err := agent{}.TakeOut([]byte(edited), trim.Added)
		if err != nil || string(got) != c.want || (got == nil) != (c.before == "") {
			t.Errorf("%s became %s, %v; want %s", edited, got, err, c.want)
		}
	}
}
