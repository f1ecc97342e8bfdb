package hermes

import (
	"os"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/host"
)

func toolsetGroup(name string, tools ...string) host.Group {
	return host.Group{Kind: host.Tools, Name: name, Members: tools, Tokens: 500}
}

func skillGroup(name string) host.Group { return host.Group{Kind: host.Skills, Name: name, Tokens: 20} }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// trimmed sets aside what is offered, and returns its names.
func trimmed(t *testing.T, u host.Usage) (string, host.Trim) {
	t.Helper()
	offers, err := agent{}.Offers(host.Setup{}, u)
	must(t, err)
	trim, err := agent{}.SetAside(host.Setup{Binary: "/bin/rtk"}, offers)
	must(t, err)
	for _, c := range trim.Changes {
		must(t, c.Apply())
	}
	if again, err := (agent{}).Offers(host.Setup{}, u); len(again) > 0 || err != nil {
		t.Errorf("offered again: %v, %v", again, err)
	}
	var names []string
	for _, o := range offers {
		names = append(names, o.Name)
	}
	return strings.Join(names, " "), trim
}

func TestDisablingKeepsWhatIsNeededAndTheUsersEdits(t *testing.T) {
	useFixture(t, "conversations13.db")
	config := profile(activeHome()).configPath()
	const mine = "agent:\n  disabled_toolsets: [tts] # mine\n"
	must(t, os.WriteFile(config, []byte(mine), 0o600))
	names, trim := trimmed(t, host.Usage{
		Unused: []host.Group{
			toolsetGroup("terminal"), toolsetGroup("file"), toolsetGroup("clarify"), toolsetGroup("rtk"),
			toolsetGroup("session_search"), toolsetGroup("browser"), toolsetGroup("tts"), toolsetGroup("todo"),
			skillGroup("hermes-agent"), skillGroup("no"), skillGroup("货架"), skillGroup("a, b"), skillGroup("12"),
		},
		Others: []host.Group{toolsetGroup("web", "web_search")},
	})
	if names != "todo no 货架 a, b 12" {
		t.Errorf("set aside %s", names)
	}
	after := string(trim.Changes[0].After)
	if !strings.Contains(after, `- "no"`) {
		t.Errorf("Hermes would read no as false:\n%s", after)
	}
	undone, err := agent{}.TakeOut([]byte(after+"later: 1\n"), trim.Added)
	if string(undone) != mine+"later: 1\n" || err != nil {
		t.Errorf("%v:\n%s", err, undone)
	}
}

func TestDeferringNeedsThePluginAndUpdatesIt(t *testing.T) {
	useFixture(t, "conversations33.db")
	home := profile(activeHome())
	_, trim := trimmed(t, host.Usage{Unused: []host.Group{toolsetGroup("tts")}})
	if trim.Added[0].File != home.configPath() || !strings.Contains(trim.Notes[0], "rtk init") {
		t.Errorf("without the plugin: %v, %v", trim.Added, trim.Notes)
	}

	must(t, os.WriteFile(home.configPath(), []byte("plugins: {enabled: [rtk]}\n"), 0o600))
	must(t, os.MkdirAll(home.pluginPath(""), 0o700))
	must(t, os.WriteFile(home.pluginPath("__init__.py"), []byte(binaryLine+`"/bin/rtk"`), 0o600))
	_, trim = trimmed(t, host.Usage{Unused: []host.Group{toolsetGroup("todo"), skillGroup("maps")}})
	if code, _ := os.ReadFile(home.pluginPath("__init__.py")); !strings.Contains(string(code), "rtk_tools") {
		t.Error("the plugin was not updated")
	}
	undone, err := agent{}.TakeOut([]byte(`{"toolsets": ["todo", "mine"], "skills": ["maps"]}`), trim.Added)
	if compactJSON(string(undone)) != `{"toolsets":["mine"]}` || err != nil {
		t.Errorf("%v: %s", err, undone)
	}
}
