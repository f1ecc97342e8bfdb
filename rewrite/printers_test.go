package rewrite_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rtk/rtk/rewrite"
)

// describe writes commands as "name=tool", followed by their marks.
func describe(commands ...rewrite.Command) string {
	var all []string
	for _, c := range commands {
		text := c.Name + "=" + c.Tool
		for i, marked := range []bool{c.Read, c.Fragment, c.Follow, c.Secret} {
			if marked {
				text += []string{" read", " fragment", " follow", " secret"}[i]
			}
		}
		if c.MaxLines > 0 {
			text += fmt.Sprintf(" ≤%d", c.MaxLines)
		}
		all = append(all, text)
	}
	return strings.Join(all, ", ")
}

func TestLookup(t *testing.T) {
	for line, want := range map[string]string{
		"git -C x -c a=b status -s":      "git status=git-status",
		"env A=1 nice -n 2 /bin/ls":      "ls=ls",
		"rg --files src":                 "rg=paths",
		"git stash show -p":              "git stash show=diff",
		"git show HEAD:go.mod":           "git show= read",
		"git rebase -i main":             "git rebase=",
		"tail -f log":                    "tail= read follow",
		"grep -r token .env":             "grep=grep secret",
		"aws secretsmanager list-things": "secret",
		"some-tool --token abc":          "some-tool=",
	} {
		if got := describe(rewrite.Lookup(strings.Fields(line))); !strings.HasSuffix(got, want) {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestPrinters(t *testing.T) {
	for line, want := range map[string]string{
		"cd a && git status && git diff >p":      "git status=git-status",
		"git log | head -5":                      "git log=git-log fragment ≤5",
		"echo ---; sed -n 10,19p f; ls":          "echo= ≤1, sed= read ≤10, ls=ls",
		"nl -ba f | sed -n '1,40p'":              "nl= read fragment ≤40",
		"cat f | grep -n x":                      "cat= read",
		"ls | wc -l":                             "wc= ≤1",
		"bash -lc 'cat f'":                       "cat= read",
		"ssh host cat f":                         "ssh= read",
		"find . -name '*.go' | xargs cat":        "cat= read",
		"for f in a b; do head -3 $f; done":      "head= read",
		`echo "$(cat f)"`:                        "echo= read",
		`ls; echo "$API_TOKEN"`:                  "ls=ls secret, echo= secret",
		"rtk ls; ls":                             "",
		"RTK_DISABLED=1 ls":                      "",
		"ls (":                                   "",
		"mkdir a && cd a && grep -q x f && true": "",
	} {
		if got := describe(rewrite.Printers(line)...); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestPrintersKnowWhenLinesHaveMoved(t *testing.T) {
	for line, want := range map[string]bool{
		"go test | sort":                            true,
		"go test | uniq | head":                     true,
		"go test | tac | cut -c1-80":                true,
		"go test | shuf | grep -n RUN":              true,
		"go test | tail -r":                         true,
		"sort log":                                  true,
		"{ go test | sort; go vet; } | tail":        true,
		"docker exec app sh -c 'go test | sort'":    true,
		"ls | xargs -P 4 go test":                   true,
		"ls | sort | xargs -P 1 grep -P x":          false,
		"go test | tee log | grep -v RUN | tail -5": false,
	} {
		if got := rewrite.Printers(line); len(got) != 1 || got[0].Reordered != want {
			t.Errorf("%s: got %+v, want Reordered to be %v", line, got, want)
		}
	}
}

func TestCommandsFindsEveryCommand(t *testing.T) {
	got := programs(t, `a $(b) && sudo c | xargs rtk d; sh -c 'timeout 1 e'; find . -exec f {} \;`)
	want := "a $_\nb\nsudo c\nc\nxargs rtk d\nd\nsh -c timeout 1 e\ne\nfind . -exec f {} ;\nf {}"
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestScriptsGoByAPartOfTheirName(t *testing.T) {
	for line, want := range map[string]rewrite.Command{
		"npm run dev:api":     {Name: "npm run dev", Follow: true},
		"pnpm test:watch":     {Name: "pnpm watch", Follow: true},
		"pnpm test:billing":   {Name: "pnpm test"},
		"npm test -- --watch": {Name: "npm test", Follow: true},
	} {
		got := rewrite.Printers(line)[0]
		if got.Name != want.Name || got.Follow != want.Follow || got.Tool != "task-runner" {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}
