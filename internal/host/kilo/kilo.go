// Package kilo serves Kilo's command line. Kilo is built from OpenCode's source: it loads the
// same plugin and keeps the same history, under names of its own.
package kilo

import (
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/host/opencode"
	"github.com/rtk/rtk/internal/host/opencode/rules"
)

// Host is the agent.
var Host host.Host = opencode.Agent{
	About:    host.About{ID: layout.Name, FullName: "Kilo", Dir: layout.UserDir},
	Layout:   layout,
	Marks:    []string{"KILO", "OPENCODE"},
	ReadOnly: []string{"ask", "plan", "explore"},
}

var layout = rules.Layout{
	Name:           "kilo",
	Stems:          []string{"kilo", "opencode"},
	Folders:        []string{".kilocode", ".kilo"},
	FolderFiles:    []string{"kilo.jsonc", "kilo.json", "opencode.jsonc", "opencode.json"},
	SharesMainTree: true,
	Unruled:        "ask",
}
