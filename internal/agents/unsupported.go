package agents

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// Unsupported is an agent that rtk-ai/rtk knows, and in which this one installs nothing.
type Unsupported struct {
	Name, Title string
	Why         string
	hooks       string // the file, in the home, that holds upstream's hook
}

const (
	noHook   = "it gives other programs no way to change a command or its output"
	neverRun = "rtk has not been tested with it, and might upset its permission rules"
)

func unsupported() []Unsupported {
	return []Unsupported{
		{"cursor", "Cursor", neverRun, ".cursor/hooks.json"},
		{"windsurf", "Windsurf", noHook, ""},
		{"kimi", "Kimi", noHook, ""},
		{"qwen", "Qwen Code", "it runs hooks, but ignores their changes to a command and to its output", ""},
		{"trae", "Trae", neverRun, ".trae/hooks.json"},
		{"droid", "Droid", neverRun, ".factory/hooks.json"},
		{"vibe", "Vibe", neverRun, ".vibe/hooks.toml"},
		{"antigravity", "Antigravity", neverRun, ""},
		{"omp", "OMP", neverRun, ""},
	}
}

// NotSupported returns the unsupported agent of that name.
func NotSupported(name string) (Unsupported, bool) {
	all := unsupported()
	if i := slices.IndexFunc(all, func(u Unsupported) bool { return u.Name == name }); i >= 0 {
		return all[i], true
	}
	return Unsupported{name, name, neverRun, ""}, false
}

const (
	straysDir = "unsupported"
	strayAge  = 7 * 24 * time.Hour
)

func strayDir() string { return filepath.Join(state.Dir(), straysDir) }

// LetThrough answers the hook of an agent that is not supported. It decides
// nothing, and leaves a mark for rtk doctor.
func LetThrough(agent string, out io.Writer) {
	if agent == "cursor" { // it needs a reply
		_, _ = io.WriteString(out, "{}\n")
	}
	const longestName = 32
	isName := agent != "" && len(agent) <= longestName && strings.Trim(agent, "abcdefghijklmnopqrstuvwxyz") == ""
	if isName && state.Dir() != "" {
		if f, err := state.Open(filepath.Join(strayDir(), agent), os.O_TRUNC); err == nil {
			_ = f.Close()
		}
	}
}

// A Stray is a hook that calls rtk from an agent that is not supported.
type Stray struct {
	Unsupported
	File string // empty if it is known only from its calls
}

// Strays returns the hooks that are installed, or that called in the last week.
func Strays() (strays []Stray) {
	home := system.Home()
	for _, u := range unsupported() {
		file := host.Below(home, u.hooks)
		if data, _ := edit.Read(file); u.hooks != "" && bytes.Contains(data, []byte("rtk hook")) {
			strays = append(strays, Stray{u, file})
		}
	}
	marks, _ := os.ReadDir(strayDir())
	for _, mark := range marks {
		info, err := mark.Info()
		listed := slices.ContainsFunc(strays, func(s Stray) bool { return s.Name == mark.Name() })
		if err == nil && time.Since(info.ModTime()) < strayAge && !listed {
			u, _ := NotSupported(mark.Name())
			strays = append(strays, Stray{Unsupported: u})
		}
	}
	return strays
}
