package agents

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/setup"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// A Leftover is a hook or plugin that starts rtk, and that rtk init did not write.
type Leftover struct {
	Title string // the agent's
	File  string
	Call  string // the words in File that start rtk; empty if they are not known
}

// Leftovers returns those of the named agent, or of all, that apply in dir.
func Leftovers(agent, dir string) (found []Leftover) {
	add := func(title, file string, certain bool) {
		data, _ := edit.Read(file)
		l := Leftover{title, file, setup.CallOfRTK(string(data))}
		if (certain || l.Call != "") && !slices.Contains(found, l) {
			found = append(found, l)
		}
	}
	for _, h := range All() {
		if agent != "" && agent != h.Name() {
			continue
		}
		in := h.Inspect(dir)
		for _, hook := range in.Hooks {
			if hook.Upstream {
				add(h.Title(), hook.File, true)
			}
		}
		for _, file := range in.UsersCallers {
			add(h.Title(), file, true)
		}
	}
	home := system.Home()
	for _, u := range unsupported() {
		if agent != "" && agent != u.Name {
			continue
		}
		for _, name := range u.upstreamFiles() {
			for _, file := range []string{host.Below(home, name), host.Below(state.Project(dir), name)} {
				namedForRTK := strings.Contains(name, "rtk") && host.Exists(file)
				add(u.Title, file, namedForRTK)
			}
		}
	}
	return found
}

// upstreamFiles lists where upstream's hook or plugin may be, below the home or a project.
func (u Unsupported) upstreamFiles() []string {
	if u.hooks != "" {
		return []string{u.hooks}
	}
	return map[string][]string{
		"omp":         {".omp/extensions/rtk.ts", ".omp/agent/extensions/rtk.ts"},
		"antigravity": {".agents/plugins/rtk/hooks.json", ".gemini/config/plugins/rtk/hooks.json"},
	}[u.Name]
}
