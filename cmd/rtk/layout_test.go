package main

import (
	"os/exec"
	"strings"
	"testing"
)

const module = "github.com/rtk/rtk/"

// The importable packages must stand alone.
func TestImportsPointOneWay(t *testing.T) {
	for _, pkg := range []string{"compress", "rewrite", "hookcheck"} {
		out, err := exec.Command("go", "list", "-f", `{{join .Deps "\n"}}`, module+pkg).Output()
		if err != nil {
			t.Fatal(err)
		}
		for dep := range strings.Lines(string(out)) {
			if strings.HasPrefix(dep, module) && !strings.HasPrefix(dep, module+pkg+"/internal/") {
				t.Errorf("%s depends on %s", pkg, dep)
			}
		}
	}
}

// A library may link the network in, as tiktoken-go does for a loader that rtk never calls. rtk's own code may not.
func TestOwnPackagesStayOffTheNetwork(t *testing.T) {
	const ownImports = `{{if and .Module .Module.Main}}{{range .Imports}}{{println $.ImportPath .}}{{end}}{{end}}`
	out, err := exec.Command("go", "list", "-deps", "-f", ownImports, module+"cmd/rtk").Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("go list printed %q: %v", out, err)
	}
	for line := range strings.Lines(string(out)) {
		pkg, imported, _ := strings.Cut(strings.TrimSpace(line), " ")
		if imported == "net" || strings.HasPrefix(imported, "net/http") {
			t.Errorf("%s imports %s", pkg, imported)
		}
	}
}
