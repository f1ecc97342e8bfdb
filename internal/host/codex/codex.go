// Package codex serves OpenAI's Codex CLI. It takes the wrap route, since its
// hooks cannot replace an output.
package codex

import (
	"slices"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
)

// Host is the agent.
var Host host.Host = agent{host.About{
	ID: "codex", FullName: "Codex", Dir: userDir,
	WhyNotOnWindows: host.WrapsLines,
}}

type agent struct{ host.About }

func userDir() string { return host.ConfigDir("CODEX_HOME", ".codex") }

func hooksFile(dir, project string) setup.File {
	path := host.Below(dir, "hooks.json")
	return setup.File{Agent: "codex", Path: path, Project: project, Tool: "Bash", Events: []string{"PreToolUse"}}
}

const trustStep = "Start Codex, type /hooks and trust rtk's hook."

// Install leaves the trust to the user: asking for it is Codex's safeguard
// against programs that write hooks.
func (agent) Install(s host.Setup) (host.Plan, error) {
	plan, err := hooksFile(userDir(), "").EditGlobal(s, func(e *setup.Edit) {
		e.Notef("The hook there puts rtk before the shell commands that rtk can shorten.")
		e.Install(s.Binary)
	})
	if len(plan.Changes) > 0 {
		plan.Next = append(plan.Next, trustStep+" Until then Codex skips it.")
	}
	return plan, err
}

func (agent) Uninstall(s host.Setup) (host.Plan, error) {
	return hooksFile(userDir(), "").EditGlobal(s, func(e *setup.Edit) {
		entries := e.Entries(e.Doc)
		i := slices.IndexFunc(entries, func(h setup.Entry) bool { return h.Owner == setup.Ours })
		if i >= 0 && (i < len(entries)-1 || len(e.Receipt.Replaced) > 0) {
			e.Next = append(e.Next,
				"Look at /hooks in Codex: a hook that has moved up or been restored must be trusted again.")
		}
		e.Uninstall()
	})
}
