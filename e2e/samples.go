//go:build e2e && linux

package e2e

import (
	"fmt"
	"regexp"

	"github.com/rtk/rtk/e2e/model"
)

// What the model must be shown of the sample project's failures.
const (
	GoTestFailure = "total = 41, want 42"
	LastMakeError = "cart.c:77:3: error: 'discount' undeclared"
)

// Sample fills the project so that `ls -la`, `git status` and a failing
// `go test -v ./...` have something to compress, `make` fails after 4,000
// lines, and `make fixtures` leaves a process running whose ID is in server.pid.
// So does `make serve`, which rtk knows for a server by its name.
func (w *World) Sample() {
	w.T.Helper()
	w.Need("go", "make")
	w.Write("go.mod", "module shop\n\ngo 1.21\n")
	tests := "package shop\n\nimport \"testing\"\n\nfunc TestTotal(t *testing.T) { t.Error(\"" +
		GoTestFailure + "\") }\n"
	for i := range 12 {
		tests += fmt.Sprintf("func TestItem%d(t *testing.T) {}\n", i)
		w.Write(fmt.Sprintf("item%d.txt", i), "item\n")
	}
	w.Write("shop_test.go", tests)
	w.Write("build.sh", `awk 'BEGIN {
	n = split("cart order price stock user tax mail", word)
	for (i = 1; i < 4000; i++)
		printf "%s of %s/%s_%d.c is ready for %s\n", word[i%n+1], word[i%5+1], word[i%3+1], i, word[i%4+1]
}'
echo "`+LastMakeError+`" >&2
exit 1
`)
	w.Write("Makefile", "all:\n\t@sh build.sh\nserve fixtures:\n"+
		"\t@(while sleep 0.2; do echo tick; echo >>server.log; done) & echo $$! >server.pid; echo started\n")
	w.Sh("git add . && git commit -qm 'Open the shop' && echo more >>item1.txt && echo new >notes.txt")
	// Go must write its cache, and a sandbox lets it write only the project.
	w.Sh(`go test -run '^$' ./... && cp -R "$GOCACHE" .cache && echo .cache >>.git/info/exclude`)
	w.Env = append(w.Env, "GOCACHE="+w.Path(".cache"))
}

// makeScript is a project's own script, which hands its arguments to make.
const makeScript = "#!/bin/sh\nexec make \"$@\"\n"

// StandInDocker puts a docker on PATH whose `compose exec SERVICE CMD` runs CMD on this machine.
func (w *World) StandInDocker() {
	w.T.Helper()
	w.Write("~/stand-ins/docker", "#!/bin/sh\nshift 3\nexec \"$@\"\n")
	path := "PATH=" + w.Path("~/stand-ins") + ":" + systemPath
	w.Write("~/.profile", "export "+path+"\n")
	w.Env = append(w.Env, path)
}

// Recall is the step that runs the `rtk recall` in the last result's notice,
// with extra in place of its flags.
func Recall(extra string) model.Step {
	return func(earlier []model.Result) model.Call {
		match := regexp.MustCompile(`(rtk recall \w+)`).FindStringSubmatch(earlier[len(earlier)-1].Text)
		if match == nil {
			return model.Call{Command: "echo the last result has no notice"}
		}
		return model.Call{Command: match[1] + extra}
	}
}
