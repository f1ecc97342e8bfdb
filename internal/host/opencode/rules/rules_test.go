package rules

import (
	"testing"

	"github.com/tidwall/gjson"
)

func TestSame(t *testing.T) {
	for _, c := range []struct {
		files []string
		line  string
		same  bool
	}{
		{nil, "git status", true},
		{[]string{`"ask"`}, "git status", true},
		{[]string{`{"bash":{"git *":"deny"}}`}, "git", false},
		{[]string{`{"bash":{"git *":"deny"}}`}, "gitk", true},
		{[]string{`{"bash":{"git *":"deny","*":"allow"}}`}, "git status", true},
		{[]string{`{"bash":{"*":"allow","git *":"deny"}}`, `{"bash":{"*":"ask"}}`}, "git status", false},
		{[]string{`{"*":"ask","bash":{"go test 2>&1":"allow"}}`}, "go test 2>&1", false},
		{[]string{`{"bash":{"grep \"?\" *":"ask"}}`}, `grep "x" .`, false},
		{[]string{`{"bash":{"rtk *":"deny"}}`}, "ls", false},
		{[]string{`{"edit":{"ls":"deny"}}`}, "ls", true},
		{nil, "ls '", false},
	} {
		rules := Rules{"": nil}
		for _, file := range c.files {
			rules[""] = merge(rules[""], gjson.Parse(file))
		}
		if got := rules.Same("", c.line, "rtk "+c.line); got != c.same {
			t.Errorf("%s under %s: Same = %v", c.line, c.files, got)
		}
	}
}

func TestDenies(t *testing.T) {
	for permission, want := range map[string]bool{
		`{"bash":{"*":"deny","git *":"allow"}}`: true, `{"bash":"ask"}`: false, `{"bash":"deny"}`: false,
	} {
		got := (Rules{"": nil, "review": merge(nil, gjson.Parse(permission))}).Denies("rtk recall abc")
		if got != want {
			t.Errorf("%s: Denies = %v", permission, got)
		}
	}
}
