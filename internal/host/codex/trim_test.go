package codex

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/codex/transcript"
)

func offered(t *testing.T, settings string, others ...host.Group) ([]host.Offer, error) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("CODEX_HOME", dir)
	if settings != "" {
		if err := os.WriteFile(filepath.Join(dir, "config.toml"), []byte(settings), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	usage := host.Usage{Others: others}
	for _, name := range []string{"exec", "wait", "request_user_input_async", "collaboration", "clock"} {
		usage.Unused = append(usage.Unused, host.Group{Kind: host.Tools, Name: name})
	}
	usage.Unused = append(usage.Unused, host.Group{Kind: host.Skills, Name: "refunds", Tokens: 15},
		host.Group{Kind: host.Skills, Name: transcript.SkillsGuide, Tokens: 600})
	return agent{}.Offers(host.Setup{Global: true}, usage)
}

func TestOffersLeaveWhatIsNeededOrDecided(t *testing.T) {
	for settings, want := range map[string]string{
		"":                         "collaboration clock refunds",
		"agents.enabled = false\n": "clock refunds",
		"[[skills.config]]\npath = '/s/refunds/SKILL.md'\nenabled = false\n": "collaboration clock",
		"skills.config = [{name = 'refunds', enabled = true}]\n":             "collaboration clock",
	} {
		offers, err := offered(t, settings)
		var names []string
		for _, offer := range offers {
			names = append(names, offer.Name)
		}
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("%q: offered %q, %v; want %q", settings, got, err, want)
		}
	}
	_, err := offered(t, "\nmodel =\n")
	if err == nil || !strings.Contains(err.Error(), "config.toml: line 2") {
		t.Errorf("a broken file gave %v", err)
	}
}

func TestTheGuideGoesOnlyWithTheLastSkill(t *testing.T) {
	for kind, want := range map[host.GroupKind]int64{host.Tools: 615, host.Skills: 15} {
		offers, err := offered(t, "", host.Group{Kind: kind, Name: "used"})
		if err != nil || offers[len(offers)-1].Tokens != want {
			t.Errorf("with used %s: %+v, %v", kind, offers, err)
		}
	}
}

func TestTakeOutKeepsLaterEdits(t *testing.T) {
	const mine = "# mine\nagents = { enabled = true }\nskills = {}\n\n[features]\nhooks = true # why\n"
	for _, c := range []struct{ before, old, edited, want string }{
		{before: "", want: ""},
		{mine, "# why", "# because", strings.Replace(mine, "# why", "# because", 1)},
		{mine, "sleep_tool = false", "sleep_tool = true", mine + "sleep_tool = true\n"},
		{"x = 1\n", "[agents]\n", "[agents]\nmax_depth = 1\n", "x = 1\n\n[agents]\nmax_depth = 1\n"},
		{"x = 1\n", "refunds", "other", "x = 1\n\n[[skills.config]]\nenabled = false\nname = 'other'\n"},
	} {
		offers, _ := offered(t, c.before)
		trim, err := agent{}.SetAside(host.Setup{Global: true}, offers)
		if err != nil {
			t.Fatal(err)
		}
		edited := strings.Replace(string(trim.Changes[0].After), c.old, c.edited, 1)
		got, err := agent{}.TakeOut([]byte(edited), trim.Added)
		if err != nil || string(got) != c.want || (got == nil) != (c.before == "") {
			t.Errorf("%q became %q, %v; want %q", edited, got, err, c.want)
		}
	}
}
