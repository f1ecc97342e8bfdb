package rules

import (
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system/systemtest"
)

// checkouts returns a home with a trusted repository shop, its worktree tree, and a link to shop/api.
func checkouts(t *testing.T) string {
	t.Helper()
	systemtest.SkipOnWindows(t, "there is no sh to make the checkouts")
	home := state.Resolved(t.TempDir())
	systemtest.SetHome(t, home)
	t.Setenv("CLAUDE_CONFIG_DIR", "")
	cmd := exec.Command("sh", "-ec", `git init -q shop; cd shop
		git -c user.name=u -c user.email=u@example.com commit -q --allow-empty -m base
		git worktree add -q ../tree; mkdir api ../tree/api; ln -s shop/api ../link`)
	cmd.Dir = home
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	write(t, home+"/.claude.json", `{"projects":{`+strconv.Quote(home+"/shop")+`:{"hasTrustDialogAccepted":true}}}`)
	return home
}

func TestTheRepositorysLocalRulesApplyEverywhereInIt(t *testing.T) {
	home := checkouts(t)
	write(t, home+"/shop/.claude/settings.local.json", `{"permissions":{"deny":["Bash(rm)"],"allow":["Bash(ls)"]}}`)
	write(t, home+"/shop/.claude/settings.json", `{"permissions":{"allow":["Bash(make)"]}}`)
	for _, start := range []string{"shop/api", "tree", "tree/api", "link"} {
		t.Setenv("CLAUDE_PROJECT_DIR", home+"/"+start)
		r := load(t, Locate(home))
		if r.Judge("rm").Verdict != Deny || r.Judge("ls").Verdict != Allow || r.Judge("make").Verdict != Unlisted {
			t.Errorf("started in %s: %+v", start, r)
		}
	}
	write(t, home+"/copy/.git", "gitdir: "+home+"/shop/.git/worktrees/tree\n")
	t.Setenv("CLAUDE_PROJECT_DIR", home+"/copy")
	if load(t, Locate(home)).Judge("ls").Verdict == Allow {
		t.Error("a copy of a worktree has the repository's allow rules")
	}
}

func TestWithoutAKnownProjectEveryFolderAboveCanDeny(t *testing.T) {
	home := checkouts(t)
	t.Setenv("CLAUDE_PROJECT_DIR", "")
	write(t, home+"/shop/.claude/settings.json", `{"permissions":{"deny":["Bash(rm)"],"allow":["Bash(ls)"]}}`)
	write(t, home+"/shop/api/.claude/settings.json", `{}`)
	r := load(t, Locate(home+"/link"))
	if r.Judge("rm").Verdict != Deny || r.Judge("ls").Verdict != Unlisted {
		t.Errorf("%+v", r)
	}
}

func TestServerManagedRulesRestrictAndNeverAllow(t *testing.T) {
	d := Dirs{User: t.TempDir(), Managed: t.TempDir()}
	write(t, d.User+"/settings.json", `{"permissions":{"allow":["Bash(user)"]}}`)
	write(t, d.Managed+"/managed-settings.json", `{"permissions":{"allow":["Bash(file)"]}}`)
	for cache, want := range map[string]string{
		`{}`: "allow allow unlisted",
		`{"permissions":{"deny":["Bash(user)"],"allow":["Bash(server)"]}}`: "deny unlisted unlisted",
		`{"allowManagedPermissionRulesOnly":true}`:                         "unlisted unlisted unlisted",
	} {
		write(t, d.User+"/remote-settings.json", cache)
		var got []string
		for _, line := range []string{"user", "file", "server"} {
			got = append(got, string(load(t, d).Judge(line).Verdict))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %v, want %s", cache, got, want)
		}
	}
}

func TestPolicyThatCannotBeReadIsAnError(t *testing.T) {
	for name, text := range map[string]string{
		"profile.plist":             "bplist00",
		"remote-settings.json":      "{",
		"managed-settings.json":     `{"policyHelper":{"path":"/opt/policy"}}`,
		"managed-settings.d/a.json": "{",
		"managed-settings.d":        "",
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			file := filepath.Join(dir, name)
			if text != "" {
				write(t, file, text)
			} else {
				systemtest.Symlink(t, name, file) // a loop, which even root cannot list
			}
			_, err := Load(Dirs{User: dir, Managed: dir, Profiles: []string{filepath.Join(dir, "profile.plist")}})
			if err == nil || !strings.Contains(err.Error(), file) {
				t.Errorf("got %v, want an error that names it", err)
			}
		})
	}
}

func TestTheStrongestOutputLimitWins(t *testing.T) {
	d := Dirs{User: t.TempDir(), Project: t.TempDir(), Managed: t.TempDir()}
	for i, file := range []string{
		d.User + "/settings.json", d.Project + "/.claude/settings.json", d.Project + "/.claude/settings.local.json",
		d.Managed + "/managed-settings.json", d.Managed + "/managed-settings.d/a.json",
	} {
		want := 50_000 - i
		write(t, file, `{"bashOutputMaxChars":`+strconv.Itoa(want)+`}`)
		if got := OutputLimit(d); got != want {
			t.Errorf("with %s: got %d, want %d", file, got, want)
		}
	}
}
