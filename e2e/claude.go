//go:build e2e && linux

package e2e

import (
	"cmp"
	"slices"

	"github.com/rtk/rtk/e2e/model"
)

// Claude runs Claude Code headless, in manual mode unless flags name another.
func (w *World) Claude(steps []model.Step, flags ...string) Run {
	w.T.Helper()
	binary := w.installed("@anthropic-ai/claude-code-linux-x64/claude")
	args := []string{"-p", cmp.Or(w.Prompt, "go"), "--model", "claude-sonnet-4-5", "--output-format", "json"}
	if !slices.Contains(flags, "--permission-mode") {
		args = append(args, "--permission-mode", "manual")
	}
	return w.play(model.Messages{}, steps, func(url string) Output {
		return w.Exec([]string{
			"ANTHROPIC_BASE_URL=" + url, "ANTHROPIC_API_KEY=dummy",
			"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
		}, binary, append(args, flags...)...)
	})
}
