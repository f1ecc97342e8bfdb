package rewrite

import (
	"slices"
	"strings"
	"testing"
)

// spelledOut returns every command that the words of a row stand for.
func spelledOut(words string) [][]string {
	commands := [][]string{nil}
	for word := range strings.FieldsSeq(words) {
		var longer [][]string
		for _, start := range commands {
			for alternative := range strings.SplitSeq(word, "|") {
				longer = append(longer, append(slices.Clone(start), alternative))
			}
		}
		commands = longer
	}
	return commands
}

func TestEveryReservedCommandHasARow(t *testing.T) {
	for _, words := range reserved {
		for _, argv := range spelledOut(words) {
			if row, _, _ := bestRow(argv); row == nil {
				t.Errorf("%q is kept from filters, and has no compressor", argv)
			}
		}
	}
}

// A filter matches what follows a wrapper, so a new wrapper would stop a filter that names it.
func TestWrappersAreThoseThatFiltersSeeThrough(t *testing.T) {
	var got []string
	for _, w := range wrappers {
		got = append(got, w.words)
	}
	const want = "env time timeout|gtimeout nice stdbuf nohup|command|builtin exec"
	if strings.Join(got, " ") != want {
		t.Errorf("got %q; make the new one a launcher", got)
	}
}

func TestEveryOtherRowLeavesItsCommandsToFilters(t *testing.T) {
	starts := [][]string{nil}
	for _, p := range slices.Concat(launchers, containers, remotes) {
		for _, argv := range spelledOut(p.words) {
			starts = append(starts, append(argv, slices.Repeat([]string{"web"}, p.operands)...))
		}
	}
	for _, row := range table {
		for _, words := range spelledOut(row.Words) {
			if matchesAny(reserved, words) {
				continue
			}
			for _, start := range starts {
				argv := slices.Concat(start, words, []string{"x"})
				line := joinWords(argv)
				for _, c := range append(Printers(line), Lookup(argv)) {
					got, ok := c.ForFilter()
					if !ok || got.Follow || got.Tool != "" || !slices.Equal(got.words(), argv) {
						t.Errorf("%s: a filter reads it as %+v", line, got)
					}
				}
			}
		}
	}
}

func TestForFilter(t *testing.T) {
	for line, want := range map[string]string{ // "" is kept from filters
		"git -C x status": "", "./gradlew test": "", "npx tsc@5": "", "python3 -m pytest": "", "aws s3 ls": "",
		"git commit": "", "bundle exec rspec": "", "uv run env A=1 pytest": "",

		"git worktree list":                 "git worktree list",
		"timeout 9 bin/rails test":          "rails test",
		"bundle exec rake test | tee log":   "bundle exec rake test",
		"sudo systemctl --no-pager | cat":   "systemctl --no-pager",
		"uv run aws s3 ls":                  "uv run aws s3 ls",
		"python3 -m coverage run -m pytest": "python3 -m coverage run -m pytest",
		"coverage run -m pytest":            "coverage run -m pytest",
		"docker compose exec web pytest":    "docker compose exec web pytest",
		"docker compose run --rm web make":  "docker compose run --rm web make",
		"docker compose run web npm start":  "docker compose run web npm start",
		"./scripts/test.sh -v":              "test.sh -v",
		"bash scripts/build.sh":             "bash scripts/build.sh",
		"ls | xargs rubocop -a":             "rubocop -a",
	} {
		c, _ := Printers(line)[0].ForFilter()
		if got := strings.Join(c.words(), " "); got != want || c.Fragment || c.Follow || c.Tool != "" {
			t.Errorf("%s: got %+v, want %q", line, c, want)
		}
	}
}

func TestAReservedCommandFollowsForFiltersToo(t *testing.T) {
	lines := []string{"ssh box journalctl -f", "docker exec web npm run dev", "docker logs -f web | pretty"}
	for _, line := range lines {
		if c, _ := Printers(line)[0].ForFilter(); !c.Follow {
			t.Errorf("%s: got %+v", line, c)
		}
	}
}
