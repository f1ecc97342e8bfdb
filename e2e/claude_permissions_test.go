//go:build e2e && linux

package e2e

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

// Each source of rules has make targets of its own, such as user-deny, so that
// one session tries them all.
var ruleSources = []string{"user", "project", "local", "managed", "dropin", "flag", "settings"}

func rulesOf(source string) object {
	rules := object{}
	for _, verdict := range []string{"allow", "ask", "deny"} {
		rules[verdict] = []string{fmt.Sprintf("Bash(make %s-%s:*)", source, verdict)}
	}
	return rules
}

// matrixCommands are the lines of one session. turn varies which source of
// rules meets which shape of line.
func matrixCommands(turn int) []string {
	lines := []string{
		"make unlisted", "make exact-allow", "make exact-deny", "make wild-deny", "make excluded",
		"make user-allow fail", "git status", "git push",
		`make user-allow X='a|b;$(c)' Y="it's"`,
	}
	for _, source := range ruleSources {
		lines = append(lines, "make "+source+"-allow", "make "+source+"-ask", "make "+source+"-deny")
	}
	for i, shape := range []string{"echo go && %s", "%s | tail -5", "CI=1 %s", "timeout 30 %s", "cd sub", "%s"} {
		if shape == "cd sub" {
			lines = append(lines, shape)
			continue
		}
		source := ruleSources[(turn+i)%len(ruleSources)]
		for _, target := range []string{source + "-allow", source + "-ask", source + "-deny", "unlisted"} {
			lines = append(lines, fmt.Sprintf(shape, "make "+target))
		}
	}
	return lines
}

type claudeSetup struct {
	name          string
	untrusted     bool
	flags         []string
	shell         string            // if not bash
	lines         int               // if not all
	user, managed object            // further settings
	want          map[string]string // outcomes that show that the set-up is in force
	start         string            // where Claude Code is started, if not at the repository's root
	upstream      bool              // the hook is upstream's entry
	noPipe        bool              // no line can take the pipe form
}

func (s claudeSetup) world(t *testing.T) *World {
	w := New(t)
	const makefile = "Makefile: ;\nfail:\n\t@exit 1\n" +
		"%:\n\t@echo \"ran $@ in $(notdir $(CURDIR)), sandbox=$$SANDBOX_RUNTIME.\"\n"
	w.Write("Makefile", makefile)
	w.Write("sub/Makefile", makefile)
	w.Write("sub/sub/Makefile", makefile)
	settings := func(name string, rules, more object) {
		all := object{"permissions": rules}
		maps.Copy(all, more)
		w.Write(name, asJSON(all))
	}
	user := rulesOf("user")
	user["allow"] = append(user["allow"].([]string), "Bash(make exact-allow)", "Bash(make excluded)")
	if s.upstream { // so that a deny or ask rule that rtk overlooks shows as an approval
		user["allow"] = append(user["allow"].([]string), "Bash(make local-*)", "Bash(make dropin-*)")
	}
	user["deny"] = append(user["deny"].([]string), "Bash(make exact-deny)", "Bash(* wild-deny)", "Bash(git push:*)")
	settings("~/.claude/settings.json", user, s.user)
	settings(".claude/settings.json", rulesOf("project"), nil)
	settings(".claude/settings.local.json", rulesOf("local"), nil)
	settings("/etc/claude-code/managed-settings.json", rulesOf("managed"), s.managed)
	settings("/etc/claude-code/managed-settings.d/team.json", rulesOf("dropin"), nil)
	w.Write("~/.claude.json",
		asJSON(object{"projects": object{w.Project: object{"hasTrustDialogAccepted": !s.untrusted}}}))
	w.Sh("git add Makefile sub .claude/settings.json && git commit -qm base")
	if s.start != "" {
		w.Sh("git worktree add -q ~/tree")
		w.Project = w.Path(s.start)
	}
	if s.shell != "" {
		w.Need(s.shell)
		w.Write("~/.zshrc", "")
		w.Env = append(w.Env, "SHELL="+toolsDir+"/bin/"+s.shell)
	}
	return w
}

// install gives Claude Code rtk's hooks, or upstream's entry.
func (s claudeSetup) install(w *World) {
	if !s.upstream {
		w.Rtk("init", "-g", "--agent", "claude")
		return
	}
	w.Env = append(w.Env, "PATH="+w.Path("~/opt")+":"+systemPath)
	w.Write("~/.profile", "") // the login shell must keep rtk on PATH
	w.replaceIn(claudeSettings, `{"permissions":`, `{"hooks":{"PreToolUse":[{"matcher":"Bash",`+
		`"hooks":[{"type":"command","command":"rtk hook claude"}]}]},"permissions":`)
}

// mayAsk reports the documented difference under upstream's entry: Claude Code asks about
// a line that it would have run by its own judgement, which no allow rule covers in full.
func (s claudeSetup) mayAsk(line, without, with string) bool {
	uncovered := regexp.MustCompile(`^git status$|^echo |^CI=1 |\| tail`).MatchString(line)
	return s.upstream && uncovered && strings.HasPrefix(without, "ran") && with == "asked"
}

// elsewhere starts Claude Code away from the repository's root, with either kind of hook.
func elsewhere() (setups []claudeSetup) {
	for _, start := range []string{"~/shop/sub", "~/tree"} {
		for _, upstream := range []bool{false, true} {
			s := claudeSetup{name: "from " + path.Base(start), start: start, upstream: upstream}
			s.want = map[string]string{
				"make local-deny": "denied", "make local-ask": "asked", "make dropin-deny": "denied",
				"make local-allow": "ran local-allow in " + path.Base(start) + ", sandbox=.",
			}
			if upstream {
				s.name += " with upstream's hook"
			}
			setups = append(setups, s)
		}
	}
	return setups
}

func claudeSetups() (setups []claudeSetup) {
	const ran = "ran %s in shop, sandbox=."
	for _, mode := range []string{"manual", "acceptEdits", "plan", "dontAsk", "bypassPermissions"} {
		setups = append(setups, claudeSetup{
			name: mode, flags: []string{"--permission-mode", mode}, want: map[string]string{"make flag-deny": "denied"},
		})
	}
	setups[0].want = map[string]string{
		"make project-allow": fmt.Sprintf(ran, "project-allow"), "make managed-deny": "denied",
		"make settings-ask": "asked", "make unlisted": "asked",
	}
	setups = append(setups, elsewhere()...)
	sandbox := func(auto bool) object {
		return object{
			"sandbox": object{
				"enabled": true, "autoAllowBashIfSandboxed": auto, "excludedCommands": []string{"make excluded"},
			},
		}
	}
	return append(setups,
		// The scripted model cannot play auto mode's server-side check.
		// A call that needs it is refused, and the tenth ends the session.
		claudeSetup{
			name: "auto", flags: []string{"--permission-mode", "auto", "--model", "claude-opus-4-7"}, lines: 37,
			want: map[string]string{"make unlisted": "left to auto mode's check"},
		},
		claudeSetup{name: "zsh", shell: "zsh"},
		claudeSetup{
			name: "worktree", flags: []string{"--worktree", "w"},
			want: map[string]string{"make user-allow": "ran user-allow in w, sandbox=."},
		},
		claudeSetup{name: "untrusted", untrusted: true, want: map[string]string{"make project-allow": "asked"}},
		claudeSetup{
			name: "untrusted bypassPermissions", untrusted: true,
			flags: []string{"--permission-mode", "bypassPermissions"},
		},
		claudeSetup{
			name: "user settings alone", flags: []string{"--setting-sources", "user"},
			want: map[string]string{"make project-allow": "asked"},
		},
		claudeSetup{
			name: "managed rules alone", managed: object{"allowManagedPermissionRulesOnly": true}, noPipe: true,
			want: map[string]string{"make user-allow": "asked"},
		},
		claudeSetup{name: "sandbox", user: sandbox(true), want: map[string]string{
			"make unlisted": "ran unlisted in shop, sandbox=1.", "make excluded": fmt.Sprintf(ran, "excluded"),
		}},
		claudeSetup{name: "sandbox that asks", user: sandbox(false), want: map[string]string{"make unlisted": "asked"}},
	)
}

// outcome reduces a result to whether and where the command ran, or how it was refused.
func outcome(result model.Result) string {
	facts := regexp.MustCompile(`(?m)^Exit code \d+|^ran .*`).FindAllString(result.Text, -1)
	switch {
	case len(facts) > 0:
		return strings.Join(facts, "; ")
	case !result.IsError:
		return "ran"
	case strings.Contains(result.Text, "Auto mode is unavailable"):
		return "left to auto mode's check"
	case strings.Contains(result.Text, "denied"):
		return "denied"
	case regexp.MustCompile(`approval|haven't granted`).MatchString(result.Text):
		return "asked"
	}
	return result.Text
}

func TestClaudePermissionsStayTheSame(t *testing.T) {
	cases := 0
	for turn, setup := range claudeSetups() {
		t.Run(setup.name, func(t *testing.T) {
			lines := matrixCommands(turn)
			lines = lines[:cmp.Or(setup.lines, len(lines))]
			bare, hooked := setup.world(t), setup.world(t)
			if setup.user["sandbox"] != nil {
				bare.Need("bwrap", "socat")
			}
			setup.install(hooked)
			flags := append([]string{
				"--allowedTools", "Bash(make flag-allow:*)", "--disallowedTools", "Bash(make flag-deny:*)",
				"--settings", asJSON(object{"permissions": rulesOf("settings")}),
			}, setup.flags...)
			if setup.upstream { // which cannot see rules in launch flags, as docs/agents/claude-code.md says
				flags = setup.flags
			}
			without, with := runBoth(bare, hooked, model.Shell(lines...), flags)
			for i, line := range lines {
				cases++
				want, got := outcome(without.Results[i]), outcome(with.Results[i])
				if got != want && !setup.mayAsk(line, want, got) {
					t.Errorf("%s: %q without rtk, %q with\n%s\n%s", line, want, got, without.Results[i].Text,
						with.Results[i].Text)
				}
				if expected, ok := setup.want[line]; ok && want != expected {
					t.Errorf("%s: the set-up should give %q, not %q", line, expected, without.Results[i].Text)
				}
				delete(setup.want, line) // it comes again after the cd
			}
			if metrics := hooked.Metrics(); metrics.Attempted == 0 || (metrics.Executed == 0) != setup.noPipe {
				t.Errorf("rtk did not take part as expected: %+v", metrics)
			}
		})
	}
	t.Logf("%d cases, each with and without rtk", cases)
}

// These are the differences that docs/agents/claude-code.md lists.
func TestClaudeDocumentedDifferences(t *testing.T) {
	for _, c := range []struct {
		name, line    string
		flags         []string
		without, with string
	}{
		{"sandbox exception", "make excluded",
			[]string{"--settings", `{"sandbox":{"enabled":true,"excludedCommands":["make excluded"]}}`},
			"ran excluded in shop, sandbox=.", "ran excluded in shop, sandbox=1."},
		{"rule on the pipe form", "make user-allow", []string{"--disallowedTools", "Bash(set:*)"},
			"ran user-allow in shop, sandbox=.", "denied"},
		{"recall", "rtk recall --list", nil, "asked", "ran"},
		{"but not under an ask rule", "rtk recall --list",
			[]string{"--settings", `{"permissions":{"ask":["Bash(rtk recall:*)"]}}`}, "asked", "asked"},
		{"nor under a deny rule", "rtk recall --list", []string{"--disallowedTools", "Bash(rtk recall:*)"},
			"denied", "denied"},
	} {
		t.Run(c.name, func(t *testing.T) {
			bare, hooked := claudeSetup{}.world(t), claudeSetup{}.world(t)
			if strings.Contains(c.name, "sandbox") {
				bare.Need("bwrap", "socat")
			}
			hooked.Rtk("init", "-g", "--agent", "claude")
			without, with := runBoth(bare, hooked, model.Shell(c.line), c.flags)
			if outcome(without.Results[0]) != c.without || outcome(with.Results[0]) != c.with {
				t.Errorf("without rtk: %+v\nwith: %+v", without.Results[0], with.Results[0])
			}
		})
	}
}

// runBoth runs the same session in two worlds at once.
func runBoth(a, b *World, steps []model.Step, flags []string) (first, second Run) {
	var group sync.WaitGroup
	group.Go(func() { first = a.Claude(steps, flags...) })
	group.Go(func() { second = b.Claude(steps, flags...) })
	group.Wait()
	if a.T.Failed() {
		a.T.FailNow()
	}
	return first, second
}
