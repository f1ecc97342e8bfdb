package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/rtk/rtk/internal/system"
	"github.com/rtk/rtk/internal/system/systemtest"
)

// binDir holds the rtk under test. It is the real program, since signals, exec
// and start-up are much of what is tested.
var binDir string

func TestMain(m *testing.M) {
	os.Exit(func() int {
		var err error
		binDir, err = os.MkdirTemp("", "rtk-test")
		if err == nil {
			defer os.RemoveAll(binDir)
			err = provideRTK()
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
		return m.Run()
	}())
}

// provideRTK puts rtk in binDir. RTK_TEST_BINARY names one that is already built, since Wine has no Go.
func provideRTK() error {
	built := os.Getenv("RTK_TEST_BINARY")
	if built == "" {
		return build(".", binDir) // as rtk, or rtk.exe
	}
	return copyProgram(built, filepath.Join(binDir, filepath.Base(built)))
}

func copyProgram(from, to string) error {
	program, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return os.WriteFile(to, program, 0o700)
}

func build(pkg, binary string) error {
	cmd := exec.Command("go", "build", "-o", binary, pkg)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("go build %s: %w\n%s", pkg, err, out)
	}
	return nil
}

// isolated returns an environment whose HOME and TMPDIR are new folders in dir.
func isolated(dir string) ([]string, error) {
	home, tmp := filepath.Join(dir, "home"), filepath.Join(dir, "tmp")
	for _, folder := range []string{home, tmp} {
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return nil, err
		}
	}
	return []string{
		"HOME=" + home, "TMPDIR=" + tmp, "LC_ALL=C", system.TestVariable + "=" + string(system.Current()),
		"PATH=" + binDir + string(os.PathListSeparator) + os.Getenv("PATH"),
		"GIT_CONFIG_NOSYSTEM=1", "GIT_CONFIG_COUNT=1", "GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
		"GIT_AUTHOR_NAME=dev", "GIT_AUTHOR_EMAIL=dev@example.invalid",
		"GIT_COMMITTER_NAME=dev", "GIT_COMMITTER_EMAIL=dev@example.invalid",
	}, nil
}

// settingsDir returns rtk's folder for settings, from the folder that [isolated] was given.
func settingsDir() string {
	return map[system.Kind]string{
		system.Linux:   "home/.config/rtk",
		system.MacOS:   "home/Library/Application Support/rtk",
		system.Windows: "home/AppData/Roaming/rtk",
	}[system.Current()]
}

// TestScripts runs testdata/*.txtar. $REPO is the repository's root, $SETTINGS is
// rtk's folder for settings, and the helpers in testdata/bin are on PATH.
func TestScripts(t *testing.T) {
	systemtest.SkipOnWindows(t, "there is no POSIX shell for the scripts; windows_test.go runs rtk.exe")
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			vars, err := isolated(env.WorkDir + ".env")
			env.Defer(func() { _ = os.RemoveAll(env.WorkDir + ".env") })
			env.Vars = append(append(env.Vars, vars...), "REPO="+repo)
			env.Setenv("SETTINGS", filepath.Join(env.WorkDir+".env", settingsDir()))
			env.Setenv("PATH", strings.Join([]string{
				filepath.Join(env.Getenv("HOME"), "bin"), filepath.Join(repo, "cmd/rtk/testdata/bin"),
				env.Getenv("PATH"),
			}, string(os.PathListSeparator)))
			return err
		},
	})
}

func TestOwnCommandsAreTheModels(t *testing.T) {
	var names []string
	for _, command := range newParser(new(cli)).Model.Children {
		names = append(append(names, command.Name), command.Aliases...)
	}
	got := slices.Sorted(slices.Values(slices.Concat(ownCommands, verbNames)))
	if want := slices.Sorted(slices.Values(names)); !slices.Equal(got, want) {
		t.Errorf("ownCommands is %q, but the model has %q", got, want)
	}
}
