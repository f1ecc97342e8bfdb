package main

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/alecthomas/kong"

	"github.com/rtk/rtk/internal/manual"
	"github.com/rtk/rtk/internal/system/systemtest"
)

func TestEveryCommandHasExamplesAndIsInTheManual(t *testing.T) {
	app := newParser(new(cli)).Model.Node
	page := strings.ReplaceAll(manual.Man(app, version), `\-`, "-")
	var check func(n *kong.Node)
	check = func(n *kong.Node) {
		for _, c := range n.Children {
			if c.Hidden {
				continue
			}
			if !strings.Contains(c.Detail, "rtk ") {
				t.Errorf("rtk %s has no example", c.Path())
			}
			if !strings.Contains(page, ".SS rtk "+c.Path()) {
				t.Errorf("the man page lacks rtk %s", c.Path())
			}
			check(c)
		}
	}
	check(app)
}

func TestCompletions(t *testing.T) {
	systemtest.SkipOnWindows(t, "bash may be the launcher of WSL")
	app := newParser(new(cli)).Model.Node
	drivers := map[string]func(line string) string{
		"bash": func(line string) string {
			return manual.Bash(app, flagValues) + "COMP_WORDS=(" + line +
				`); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _rtk; echo "${COMPREPLY[@]}"`
		},
		"zsh": func(line string) string {
			return "compdef() { :; }; compadd() { echo $@; }\n" + manual.Zsh(app, flagValues) +
				"words=(" + line + "); CURRENT=$#words; _rtk"
		},
		"fish": func(line string) string { return manual.Fish(app, flagValues) + "complete -C '" + line + "'" },
	}
	for shell, script := range drivers {
		t.Run(shell, func(t *testing.T) {
			if _, err := exec.LookPath(shell); err != nil {
				t.Skip(err)
			}
			for line, want := range map[string]string{
				"rtk metr": "metrics", "rtk init --unin": "--uninstall", "rtk doctor --agent her": "hermes",
			} {
				cmd := exec.Command(shell, "-c", script(line))
				cmd.Env = []string{"HOME=" + t.TempDir(), "PATH=/usr/bin:/bin"}
				if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), want) {
					t.Errorf("%q: %v, and no %q in:\n%s", line, err, want, out)
				}
			}
		})
	}
}
