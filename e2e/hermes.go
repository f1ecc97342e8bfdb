//go:build e2e && linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rtk/rtk/e2e/model"
)

const (
	hermesTreesDir = toolsDir + "/hermes"
	pythonDir      = toolsDir + "/python"
	hermesPython   = pythonDir + "/bin/python"
	bytecodeDir    = toolsDir + "/bytecode"
	hermesConfig   = "~/.hermes/config.yaml"
)

// hermesSettings name the scripted model, and turn off what needs the network.
const hermesSettings = `model:
  provider: custom
  default: mock
  base_url: ${MODEL_URL}/v1
  api_key: mock
  context_length: 200000
security: {tirith_enabled: false, allow_lazy_installs: false}
model_catalog: {enabled: false}
curator: {enabled: false}
lsp: {enabled: false}
approvals: {mode: manual, timeout: 1}
`

// stockHermes brings in Hermes' trees and its Python, if the caller named them.
func stockHermes(build, cache string) error {
	trees, python := filepath.SplitList(os.Getenv("RTK_E2E_HERMES")), os.Getenv("RTK_E2E_HERMES_PYTHON")
	if len(trees) == 0 || python == "" {
		return nil
	}
	if _, err := os.Stat(python); err != nil {
		return fmt.Errorf("RTK_E2E_HERMES_PYTHON: %w", err)
	}
	bytecode := filepath.Join(cache, "bytecode") // kept, or each run would compile Hermes
	errs := []error{
		bind(filepath.Dir(filepath.Dir(python)), build+pythonDir), ownDir(bytecode), bind(bytecode, build+bytecodeDir),
	}
	for _, tree := range trees {
		if _, err := os.Stat(filepath.Join(tree, "hermes")); err != nil {
			return fmt.Errorf("RTK_E2E_HERMES: %w", err)
		}
		dir := filepath.Join(build, hermesTreesDir, filepath.Base(tree))
		if _, err := os.Stat(dir); err == nil {
			return fmt.Errorf("RTK_E2E_HERMES: two trees are named %s", filepath.Base(tree))
		}
		errs = append(errs, bind(tree, dir))
	}
	return errors.Join(errs...)
}

// Hermes is a world with one version of Hermes, set up for the scripted model.
type Hermes struct {
	*World
	tree string
}

// EachHermes runs test with each tree, as a subtest named after its folder.
func EachHermes(t *testing.T, test func(t *testing.T, h Hermes)) {
	trees, _ := os.ReadDir(hermesTreesDir)
	if len(trees) == 0 {
		t.Skip("Hermes is not run: RTK_E2E_HERMES and RTK_E2E_HERMES_PYTHON are not both set")
	}
	for _, tree := range trees {
		t.Run(tree.Name(), func(t *testing.T) {
			h := Hermes{New(t), filepath.Join(hermesTreesDir, tree.Name())}
			h.Env = append(h.Env, "PATH="+h.Path("~/bin")+":"+systemPath+":"+pythonDir+"/bin")
			h.Write(hermesConfig, hermesSettings)
			test(t, h)
		})
	}
}

// Chat runs one turn headless.
func (h Hermes) Chat(steps []model.Step) Run {
	h.T.Helper()
	return h.chat(steps)
}

// Resume runs one more turn of the last conversation.
func (h Hermes) Resume(steps []model.Step) Run {
	h.T.Helper()
	return h.chat(steps, "--continue")
}

func (h Hermes) chat(steps []model.Step, flags ...string) Run {
	h.T.Helper()
	args := append([]string{h.tree + "/hermes", "chat", "-Q", "-q", "go"}, flags...)
	return h.play(model.Chat{Shell: "terminal"}, steps, func(url string) Output {
		return h.Exec(h.env(url), hermesPython, args...)
	})
}

// Interact runs the interactive CLI, at whose prompt person types.
func (h Hermes) Interact(steps []model.Step, person func(*Terminal)) Run {
	h.T.Helper()
	return h.play(model.Chat{Shell: "terminal"}, steps, func(url string) Output {
		terminal := h.Open(h.env(url), hermesPython, h.tree+"/hermes", "chat")
		defer terminal.Close()
		terminal.Await("❯")
		person(terminal)
		return Output{}
	})
}

// env sends to the model, which refuses it, whatever Hermes tries to fetch.
func (h Hermes) env(url string) []string {
	return []string{
		"MODEL_URL=" + url, "HTTP_PROXY=" + url, "HTTPS_PROXY=" + url, "NO_PROXY=127.0.0.1",
		"AWS_EC2_METADATA_DISABLED=true", "HERMES_DISABLE_LAZY_INSTALLS=1", "PYTHONPYCACHEPREFIX=" + bytecodeDir,
		"HERMES_BUNDLED_SKILLS=" + h.Path("~/no-skills"), // copying them takes seconds
	}
}

// Delegate is the step that has a subagent play steps.
func Delegate(steps []model.Step) model.Step {
	return model.Do(model.Call{
		Tool: "delegate_task", Input: map[string]any{"goal": model.SubagentTask}, Subagent: steps,
	})
}
