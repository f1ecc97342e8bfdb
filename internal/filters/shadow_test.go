package filters

import (
	"strings"
	"testing"
)

func TestShadowsOfWholeFilters(t *testing.T) {
	for pattern, want := range map[string]string{
		`^make\b`:                    "make",
		`(?i)^MAKE(\s|$)`:            "make",
		`^make deploy`:               "make deploy",
		`^terraform\s+(plan|apply)`:  "terraform plan, terraform apply",
		`^git commit`:                "git commit",
		`^d(f|u)\b`:                  "df, du",
		`^(npx )?tsc\b.*`:            "tsc, npx tsc",
		`^npm run \w+`:               "npm run x",
		`^python3? -m pytest`:        "python -m pytest, python3 -m pytest",
		`^git status$|^cargo test\b`: "git status, cargo test",
	} {
		if s := shadowOf("f", pattern); !s.Whole || strings.Join(s.Commands, ", ") != want {
			t.Errorf("%s: got %+v, want %s", pattern, s, want)
		}
	}
}

func TestShadowsOfFiltersThatAlsoApply(t *testing.T) {
	for pattern, want := range map[string]string{
		`^(deploy|make)\b`: "make",
		`^kubectl\s`:       "kubectl get, kubectl events, kubectl describe, kubectl logs",

		`^deploy\b`: "", `^git worktree`: "", `^rubocop`: "", `^bundle exec rake test`: "", `^dotnet (build|test)`: "",
		`^make-docs`: "", `^[é]`: "", "^" + strings.Repeat("(q|zz)", 40): "",
	} {
		if s := shadowOf("f", pattern); s.Whole || strings.Join(s.Commands, ", ") != want {
			t.Errorf("%s: got %+v, want %s", pattern, s, want)
		}
	}
}
