package rules

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/rewrite"
)

var (
	//go:embed testdata/computed.rules
	computedRules []byte
	//go:embed testdata/computed.json
	computedVerdicts []byte
)

func load(t testing.TB, files map[string]string) (Rules, error) {
	t.Helper()
	root := t.TempDir()
	for name, text := range files {
		file := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("CODEX_HOME", filepath.Join(root, "user"))
	d := Locate(filepath.Join(root, "shop/web"), filepath.Join(root, "other"))
	d.System, d.Profiles = filepath.Join(root, "etc"), filepath.Join(root, "profiles")
	return Load(d)
}

func TestMatch(t *testing.T) {
	const bundle = `{"a":[{"contents":"[rules]\nprefix_rules=[{pattern=[{token='gh'}],decision='prompt'}]"}]}`
	const required = "[[rules.prefix_rules]]\npattern=[{token='docker'},{any_of=['rm','ps']}]\ndecision='forbidden'"
	rules, err := load(t, map[string]string{
		"user/rules/default.rules": `"""Mine."""
# prefix_rule(pattern=["ls"])
SENDS = ["push", 'pull',]
prefix_rule(pattern=["git"  , "fetch"])
prefix_rule(
    pattern = ["git", SENDS],  # both
    decision = "forbidden",
    justification = "don't \"send\" # anything",
    match = [["git", "push"], "git pull"],
)
prefix_rule(["git", "commit"], "prompt")
prefix_rule(pattern=["/bin/bash", "-lc", "A=\"\u00e9\" go vet\n"], decision="allow")
prefix_rule(pattern=["/opt/rtk", "cargo"], decision="allow")
host_executable(name="git", paths=["/usr/bin/git"])
network_rule(host="example.com", protocol="https", decision="allow")
`,
		"user/rules/notes.txt":                "not rules",
		"user/cloud-config-bundle-cache.json": bundle,
		"shop/.codex/rules/a.rules":           "prefix_rule(pattern=[\"make\"], decision=\"prompt\")\r\n",
		"other/.codex/rules/a.rules":          `prefix_rule(pattern=["mvn"], decision="prompt")`,
		"etc/rules/a.rules":                   `prefix_rule(pattern=["npm", "publish"], decision="forbidden")`,
		"etc/requirements.toml":               required,
	})
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"ls -la":                        "",
		"git":                           "",
		"git pushed; echo git push":     "",
		"git fetch":                     "allow git fetch",
		"git fetch && git pull":         "forbidden git push|pull",
		"A=1 timeout 5 git 'push' | wc": "forbidden git push|pull",
		"/usr/bin/git commit":           "prompt git commit",
		"rtk bypass git commit":         "prompt git commit",
		"sh -c 'cd x; make'":            "prompt make",
		"mvn test":                      "prompt mvn",
		"gh pr list":                    "prompt gh",
		"npm publish":                   "forbidden npm publish",
		"docker ps":                     "forbidden docker rm|ps",
		"A=\"é\" go vet\n":              "allow /bin/bash -lc A=\"é\" go vet\n",
		"cargo test":                    "",
		"/opt/rtk cargo test":           "allow /opt/rtk cargo",
		"rm -r --one-file-system x":     "",
		"rtk rm -rf x":                  "prompt rm -f",
	} {
		got := ""
		if rule, ok := rules.Match(line); ok {
			got = rule.Decision + " " + rule.String()
		}
		if got != want {
			t.Errorf("Match(%q) = %q, want %q", line, got, want)
		}
	}
}

// The end-to-end tests check that the real Codex gives these verdicts.
func TestComputedRules(t *testing.T) {
	var verdicts map[string]string
	if err := json.Unmarshal(computedVerdicts, &verdicts); err != nil {
		t.Fatal(err)
	}
	rules, err := parseRules(computedRules)
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range verdicts {
		if got, _ := Rules(rules).Match(line); got.Decision != want {
			t.Errorf("Match(%q) = %q, want %q", line, got.Decision, want)
		}
	}
}

func TestWhatIsNotUnderstoodIsAnError(t *testing.T) {
	const file = "user/rules/a.rules"
	for _, c := range []struct{ file, text, want string }{
		{file, "\n" + `prefix_rule(pattern=["git"] + MORE)`, "line:2:31: undefined: MORE"},
		{file, `load("more.rules", "MORE")`, "load not implemented"},
		{file, "def rule(word: str): pass", "line:1"},
		{file, `prefix_rule(pattern=["git])`, "line:1"},
		{file, `prefix_rule(pattern=["git", [1]])`, "not a list of words"},
		{file, "\n" + `prefix_rule(["git"], "deny")`, `line:2:12: the decision "deny"`},
		{file, "prefix_rule(pattern=" + strings.Repeat("[", 1<<12), "line:1"},
		{file, "R = range(999)\n[0 for a in R for b in R for c in R for d in R if False]", "too many steps"},
		{file, "def again(): again()\nagain()", "nested too deeply"},
		{file, "for i in range(1 << 60): pass", "too large"},
		{file, "max(range(1 << 60))", "too large"},
		{file, "[0] * 999999999", "too large"},
		{file, "a = [0]\na *= 999999999", "does not evaluate *="},
		{file, "a = 'x'\nfor i in range(99): a += a", "too large"},
		{file, "a = [0]\nfor i in range(99): a.extend(a)", "too large"},
		{file, "a = [0]\nfor i in range(99): a = [a, a]\nstr(a)", "too large"},
		{file, "a = {}\na[0] = a\nstr(a)", "too large"},
		{file, strings.Repeat("#", host.MaxConfigBytes+1), "larger than 8 MiB"},
		{"etc/requirements.toml", "\n[rules", "line 2"},
		{"etc/requirements.toml", "[[rules.prefix_rules]]\npattern=[{regex='a'}]", "prefix rule 1"},
		{"user/cloud-config-bundle-cache.json", "{", "not valid JSON"},
		{"profiles/com.openai.codex.plist", "<key>requirements_toml_base64</key>", "device profile"},
	} {
		_, err := load(t, map[string]string{c.file: c.text})
		inFile := filepath.FromSlash(c.file)
		if err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), inFile) {
			t.Errorf("%.60q: got %v, want the file and %q", c.text, err, c.want)
		}
	}
}

func BenchmarkThousandRules(b *testing.B) {
	var data []byte
	for i := range 1000 {
		data = fmt.Appendf(data, "prefix_rule(pattern=[\"npm\", \"run\", \"task%d\"], decision=\"allow\")\n", i)
	}
	for b.Loop() {
		rules, err := parseRules(data)
		if _, ok := Rules(rules).Match("git status && go test ./..."); ok || err != nil {
			b.Fatal(ok, err)
		}
	}
}

func TestRewrite(t *testing.T) {
	rules, err := load(t, map[string]string{"user/rules/default.rules": `
prefix_rule(pattern=["git", "push"], decision="forbidden")
prefix_rule(pattern=["grep"])
prefix_rule(pattern=["rtk", "cargo"])
prefix_rule(pattern=["/bin/bash", "-lc", "A=1 rtk make"])`})
	if err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"ls -la && make":              "/opt/rtk ls -la && /opt/rtk make",
		"ls -la && git push":          "ls -la && git push",
		"cargo test":                  "cargo test",
		"rtk cargo test":              "rtk cargo test",
		"A=1 rtk make":                "A=1 rtk make",
		"rtk recall abc | grep x":     "/opt/rtk recall abc | grep x",
		"rtk ls; /opt/rtk git push":   "ls; git push",
		"rtk --level tight git push":  "git push",
		"rtk bypass env A=1 git push": "env A=1 git push",
		"timeout 5 rtk -u git push":   "timeout 5 git push",
		"./rtk grep x":                "./rtk grep x",
		"rtk rm -rf x":                "rm -rf x",
	} {
		proposed := rewrite.Wrap(line, rewrite.Options{Binary: "/opt/rtk"}).Line
		if got, _ := rules.Keep(line, proposed, "/opt/rtk"); got != want {
			t.Errorf("Rewrite(%q) = %q, want %q", line, got, want)
		}
	}
}
