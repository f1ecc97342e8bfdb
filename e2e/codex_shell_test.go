//go:build e2e && linux

package e2e

import (
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

func TestCodexKeepsAFunctionFromBashrc(t *testing.T) {
	w := New(t)
	w.Sample()
	// Only Codex's snapshot of the shell shows the second function.
	w.Write("~/.bashrc", `npm() { echo "lazy npm $*"; }
eval "$(printf '%s() { echo my own; }' make)"
`)
	installInCodex(w)
	shown := w.Codex(model.Shell("npm test", "make", "git status"), "-s", "workspace-write").Results
	shows(t, shown[0], "lazy npm test")
	shows(t, shown[1], "my own")
	showsWithout(t, shown[2], `(use "git`, "notes.txt")
}
