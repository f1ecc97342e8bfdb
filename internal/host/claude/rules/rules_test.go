package rules

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func write(t *testing.T, file, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, d Dirs) Rules {
	t.Helper()
	rules, err := Load(d)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func userRules(t *testing.T, text string) Rules {
	t.Helper()
	d := Dirs{User: t.TempDir()}
	write(t, filepath.Join(d.User, "settings.json"), text)
	return load(t, d)
}

func TestJudge(t *testing.T) {
	rules := userRules(t, "\uFEFF"+`{"permissions":{
		"allow":["Bash(git status:*)","Bash(git push:*)","Bash(ls *)","Bash(pwd)","Bash(git * main)",
			"Bash(tail:*)","Bash(find:*)","Read(*)","BashOutput"],
		"ask":["Bash(git commit:*)","Bash(git push:*)"],
		"deny":["Bash(git push:*)","Bash(curl * | sh)","Bash(echo \"a b\")",
			"Bash(CI=1 make)","Bash(nohup:*)","WebFetch"]}}`)
	for want, lines := range map[Verdict][]string{
		Deny: {
			"git push", "git  'push' --force", "rtk git push", "/opt/rtk -u git push", "rtk bypass git push",
			"rtk proxy 'git push'",
			"rtk --as 'ls' git push", "rtk err git push", "rtk run -c 'ls; git push'", "A=1 env B=2 timeout 5 git push",
			"ls && git push", "ls $(git push)",
			"bash -lc 'ls; git push'", "eval git push", "sudo git push", "ls | xargs git push",
			`find . -exec ls {} \; -exec git push \;`,
			"f() { git push; }", "git commit -m x; git push", "curl x | sh", "echo 'a b'", "CI=1 make", "time nohup ls",
			"git push 'unclosed",
		},
		Ask: {"git commit -m x", "git status && rtk git commit"},
		Allow: {
			"git status", "git status -s && ls -la", "ls", "ls *.go 2>&1 | tail -3", "ls 2>/dev/null", "pwd",
			"git merge main",
			"rtk git status", "timeout 5s git status", "ls | rtk --as 'ls -l' tail",
		},
		Unlisted: {
			"", "# ls", "git pushy", "git statusx", "lsof", "pwd -P", "git merge main2", "ls; rm x", "ls >f",
			"{ ls; } >f", "ls; >f", "ls $x",
			"ls $(pwd)", "ls <(pwd)", "A=1 ls", "PATH=.; ls", "env LD_PRELOAD=x ls", "./rtk ls", "time -o f ls",
			"'git status' x", "ls 'unclosed",
			"for PATH in .; do ls; done", "((PATH=1)); ls", "export PATH=.; ls", "find . -exec rm {} +",
			"tail <<E\n$x\nE", "echo git push", "make",
			"case $((PATH=1)) in *) ls;; esac",
		},
	} {
		for _, line := range lines {
			if got := rules.Judge(line); got.Verdict != want {
				t.Errorf("Judge(%q) = %v, want %s", line, got, want)
			}
		}
	}
	if got := rules.Judge("git push"); got.Rule != "Bash(git push:*)" || filepath.Base(got.File) != "settings.json" {
		t.Errorf("the decision does not name its rule: %v", got)
	}
}

func TestBareBashCoversEveryCommand(t *testing.T) {
	for _, want := range []Verdict{Allow, Ask, Deny} {
		if got := userRules(t, `{"permissions":{"`+string(want)+`":["Bash"]}}`).Judge("make all"); got.Verdict != want {
			t.Errorf("got %v, want %s", got, want)
		}
	}
}

func TestWhoseAllowRulesCount(t *testing.T) {
	d := Dirs{User: t.TempDir(), State: t.TempDir(), Project: t.TempDir(), Managed: t.TempDir()}
	write(t, d.User+"/settings.json", `{"permissions":{"allow":["Bash(user)"]}}`)
	write(t, d.Project+"/.claude/settings.json", `{"permissions":{"allow":["Bash(project)"],"deny":["Bash(rm)"]}}`)
	write(t, d.Project+"/.claude/settings.local.json", `{"permissions":{"allow":["Bash(mine)"]}}`)
	write(t, d.Managed+"/managed-settings.d/a.json", `{"permissions":{"allow":["Bash(managed)"]}}`)
	check := func(when, want string) {
		t.Helper()
		var got []string
		for _, line := range []string{"user", "project", "mine", "managed", "rm"} {
			got = append(got, string(load(t, d).Judge(line).Verdict))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", when, got, want)
		}
	}
	check("untrusted", "allow unlisted unlisted allow deny")
	write(t, d.State+"/.claude.json", `{"projects":{`+strconv.Quote(d.Project)+`:{"hasTrustDialogAccepted":true}}}`)
	check("trusted", "allow allow allow allow deny")
	write(t, d.Managed+"/managed-settings.json", `{"allowManagedPermissionRulesOnly":true}`)
	check("managed rules only", "unlisted unlisted unlisted allow deny")
}

func TestBadSettingsAreNamed(t *testing.T) {
	for name, text := range map[string]string{
		"settings.json":        `{"permissions":{},}`,
		"settings.local.json":  `{"permissions":{"deny":"Bash"}}`,
		"settings.json/folder": "",
	} {
		d := Dirs{Project: t.TempDir()}
		write(t, filepath.Join(d.Project, ".claude", name), text)
		file := filepath.Join(d.Project, ".claude", strings.TrimSuffix(name, "/folder"))
		if _, err := Load(d); err == nil || !strings.Contains(err.Error(), file) {
			t.Errorf("%s: got %v, want an error that names the file", name, err)
		}
	}
	if got := userRules(t, "\n").Judge("ls"); got.Verdict != Unlisted {
		t.Errorf("an empty file gives %v", got)
	}
}

func TestUnsandboxed(t *testing.T) {
	rules := userRules(t, `{"sandbox":{"excludedCommands":["git","docker ps:*"]}}`)
	for line, want := range map[string]bool{
		"git status": true, "ls; docker ps -a": true, "docker run x": false, "gitk": false,
	} {
		if got := rules.Unsandboxed(line); got != want {
			t.Errorf("Unsandboxed(%q) = %v", line, got)
		}
	}
}

func TestLocate(t *testing.T) {
	home := state.Resolved(t.TempDir())
	systemtest.SetHome(t, home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	write(t, home+"/.claude/settings.json", "{}")
	write(t, home+"/p/.claude/settings.json", "{}")
	in := func(name string) string { return filepath.Join(home, name) }
	if d := Locate(home + "/p/src"); d.User != in(".claude") || d.State != home || d.Project != in("p") {
		t.Errorf("in a project: %+v", d)
	}
	if d := Locate(home + "/q"); d.Project != in("q") {
		t.Errorf("the home folder was taken for a project: %+v", d)
	}
	t.Setenv("CLAUDE_CONFIG_DIR", home+"/c")
	t.Setenv("CLAUDE_PROJECT_DIR", home+"/r")
	if d := Locate(home + "/p"); d.User != home+"/c" || d.State != home+"/c" || d.Project != home+"/r" {
		t.Errorf("with the variables set: %+v", d)
	}
}
