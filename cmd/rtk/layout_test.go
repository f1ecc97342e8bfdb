package main

import (
	"os/exec"
	"strings"
	"testing"
)

// The importable packages must stand alone, and the binary must stay off the network.
func TestImportsPointOneWay(t *testing.T) {
	const module = "github.com/rtk/rtk/"
	for pkg, forbidden := range map[string]string{"compress": module, "rewrite": module, "hookcheck": module, "cmd/rtk": "net/http"} {
		out, err := exec.Command("go", "list", "-f", `{{join .Deps "\n"}}`, module+pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		for dep := range strings.Lines(string(out)) {
			if strings.HasPrefix(dep, forbidden) {
				t.Errorf("%s depends on %s", pkg, dep)
			}
		}
	}
}
