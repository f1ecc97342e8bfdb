package rewrite_test

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/rewrite"
)

func TestWrap(t *testing.T) {
	for line, want := range map[string]string{
		"ls -la":                                    "rtk ls -la",
		"git  status ;ls&&  git -C x log # ls":      "rtk git  status ;rtk ls&&  rtk git -C x log # ls",
		"A=1 env B=2 timeout -k 1 5 git diff":       "A=1 env B=2 timeout -k 1 5 rtk git diff",
		"time git --no-pager log 2>&1":              "time rtk git --no-pager log 2>&1",
		"(cd a && ls) || { ls b; }":                 "(cd a && rtk ls) || { rtk ls b; }",
		"for d in a b; do ls $d; done":              "for d in a b; do rtk ls $d; done",
		"echo 'é'; /bin/ls\nls 2>/dev/null":         "echo 'é'; rtk /bin/ls\nrtk ls 2>/dev/null",
		"git log 2>&1 | tail -40":                   "git log 2>&1 | rtk --as 'git log' tail -40",
		"grep -rn x . | sort | head":                "grep -rn x . | sort | rtk --as 'grep -rn x . | sort' head",
		"rtk git diff >p":                           "rtk bypass git diff >p",
		"v=$(rtk -u ls)":                            "v=$(rtk  bypass ls)",
		"sh -c 'rtk ls' | wc -l":                    "sh -c 'rtk bypass ls' | wc -l",
		"ls; exec >log; ls":                         "rtk ls; exec >log; ls",
		"cat <<EOF\nls\nEOF\nls":                    "cat <<EOF\nls\nEOF\nrtk ls",
		"git commit -m \"$(git log -1 --oneline)\"": "rtk git commit -m \"$(git log -1 --oneline)\"",
	} {
		if got := rewrite.Wrap(line, rewrite.Options{}).Line; got != want {
			t.Errorf("%q\n got %q\nwant %q", line, got, want)
		}
	}
}

func TestWrapPipelinesAndScripts(t *testing.T) {
	// @ stands where rtk goes.
	for line, flags := range map[string]string{
		"go test 2>&1 | @tee -a log":                   "--as 'go test' ",
		"git diff | @cat":                              "--as 'git diff' ",
		"find . | @sort -r":                            "--as 'find .' ",
		"go vet | sort | @uniq":                        "--as 'go vet' ",
		"go vet | uniq | @tee log":                     "--as 'go vet | sort' ",
		"go test | tail | @tee log":                    "--as 'go test | grep .' ",
		"find . | sort | @xargs -0 grep -n x":          `--as 'grep -n x "{}"' `,
		"cat list | @xargs go vet":                     "--as 'go vet' ",
		"ls | xargs -P4 -n1 go test | @head":           "--as 'go test | sort' ",
		"bin/test | @tail":                             "--as bin/test ",
		"@./test.sh -k cart":                           "",
		"@bash -e scripts/run-tests.sh":                "",
		"@tests/run.sh":                                "",
		"@/src/shop/scripts/build":                     "",
		"@uv run python tests/runtests.py":             "",
		"@docker compose -f a.yml exec -T app pytest":  "",
		"@docker-compose run --rm -e A=1 app npm test": "",
		"@docker exec app sh -c 'cd api && go test'":   "",
	} {
		typed, want := strings.Replace(line, "@", "", 1), strings.Replace(line, "@", "rtk "+flags, 1)
		if got := rewrite.Wrap(typed, rewrite.Options{}).Line; got != want {
			t.Errorf("%q\n got %q\nwant %q", typed, got, want)
		}
	}
	for _, line := range []string{
		"go test | tee log >out", "go test | tee /dev/stderr", "go test | tee log | wc", "ls | uniq -c",
		"ls | uniq - out", "ls | cat -n", "cat f | sort", "git show HEAD:f | cat", "ls | xargs cat",
		"ls | xargs rm", "ls | xargs",
		"ls | xargs -p go test", "ls | xargs grep -n ''", "find . -name .env | xargs grep KEY", "tail -f f | xargs ls",
		"test -f x", "/usr/bin/test -f x", "./deploy.sh", "./latest.sh", "./test.sh --watch", "scripts/test-server.sh",
		"./build.sh watch", "bash -n test.sh", "python -i test.py", "./test.sh >log", ". ./test.sh",
		"docker compose exec app bash", "docker compose exec app cat f", "docker compose run app",
		"docker compose exec app pytest --pdb", "docker compose run app npm run dev",
		"docker compose run -d app pytest",
		"docker compose run --entrypoint cat app make", "docker exec app sh -c 'cat f; make'", "ssh host make",
	} {
		if got := rewrite.Wrap(line, rewrite.Options{}).Line; got != line {
			t.Errorf("%q became %q", line, got)
		}
	}
}

func TestWrapLeavesAlone(t *testing.T) {
	for line, reason := range map[string]string{
		"ls | wc -l":                         "piped",
		"ls | cut -c1 | head":                "piped",
		"ls >f":                              "redirected",
		"{ ls; } >f":                         "redirected",
		"ls 2>log":                           "redirected",
		"while true; do ls; done | wc":       "piped",
		"v=$(ls)":                            "substituted",
		"v=`ls`":                             "substituted",
		"wc <(ls)":                           "no compressor",
		"ls &":                               "background",
		"sudo ls":                            "another user",
		"git add -p":                         "interactive",
		"git commit":                         "interactive",
		"git status --help":                  "help",
		"grep -q a b":                        "prints nothing",
		"grep -n '' b":                       "prints a file",
		"git show HEAD:f":                    "prints a file",
		"ls() { :; }; ls":                    "function",
		"alias ls=tree; ls":                  "no compressor",
		"RTK_DISABLED=1 ls":                  "RTK_DISABLED",
		"PATH=/bin ls":                       "sets PATH",
		"env -i ls":                          "clears a variable",
		"rtk ls":                             "already",
		"ls 'open":                           "cannot be parsed",
		"ls\r":                               "carriage return",
		"ls " + strings.Repeat("a", 128<<10): "longer than",
		strings.Repeat("( ", 70) + "ls" + strings.Repeat(" )", 70): "nests deeper",
	} {
		got := rewrite.Wrap(line, rewrite.Options{})
		if got.Line != line || len(got.Skipped) == 0 || !strings.Contains(got.Skipped[0].Reason, reason) {
			t.Errorf("%.80q: want it left alone because of %q, got %.200v", line, reason, got)
		}
	}
}

func TestWrapWithAPath(t *testing.T) {
	got := rewrite.Wrap("ls; rtk recall abc", rewrite.Options{Binary: "/my tools/it's/rtk"}).Line
	if want := `'/my tools/it'\''s/rtk' ls; '/my tools/it'\''s/rtk' recall abc`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestWrapAsksWhatToSkip(t *testing.T) {
	skip := func(c rewrite.Command, _ []string) bool { return c.Name == "git push" }
	got := rewrite.Wrap("git push; git push | tail; ls", rewrite.Options{Skip: skip}).Line
	if got != "git push; git push | tail; rtk ls" {
		t.Errorf("got %s", got)
	}
}

// FuzzWrap checks that a rewrite only adds rtk: the line still runs the same
// commands, and a second rewrite finds nothing to do.
func FuzzWrap(f *testing.F) {
	for _, line := range []string{
		"ls -la", "A=1 timeout 5 git -C x log 2>&1 | grep -v a | tail -n 3", "f() { ls; }; f >x; (ls) && rtk ls | wc",
		"for a in b; do find . -exec cat {} +; done", "cat <<E\n$(ls)\nE\nsed -n 1,4p f; sh -c 'rtk ls' >f",
		"npx x; uv run python -m y",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		rewrite.Printers(line)
		rewrite.Lookup(strings.Fields(line))
		got := rewrite.Wrap(line, rewrite.Options{}).Line
		if again := rewrite.Wrap(got, rewrite.Options{}).Line; again != got {
			t.Fatalf("%q became %q and then %q", line, got, again)
		}
		if got != line && !strings.Contains(line, "rtk") && programs(t, got) != programs(t, line) {
			t.Fatalf("%q became %q, which runs other commands", line, got)
		}
	})
}

func programs(t *testing.T, line string) string {
	commands, err := rewrite.Commands(line)
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	var all []string
	for _, c := range commands {
		all = append(all, strings.Join(c.Peeled(), " "))
	}
	return strings.Join(all, "\n")
}
