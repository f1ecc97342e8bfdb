package rules

import (
	"os"
	"testing"
)

func TestWithoutAHomeTheWorkingFolderIsNotTheUsers(t *testing.T) {
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME"} {
		t.Setenv(variable, "")
	}
	t.Chdir(t.TempDir())
	if err := os.WriteFile("config.json", []byte(`{"shell":"of another program"}`), 0o600); err != nil {
		t.Fatal(err)
	}
	settings, err := Layout{Name: "opencode", Stems: []string{"opencode"}}.Load("")
	if err != nil || settings.Shell != "" {
		t.Errorf("the shell is %q: %v", settings.Shell, err)
	}
}
