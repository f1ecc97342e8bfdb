package rules

import (
	"cmp"
	"os"
	"path/filepath"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// Dirs says where Claude Code's settings are. An empty field has none.
type Dirs struct {
	User       string // holds the user's settings.json, and the cache of server-managed settings
	State      string // holds .claude.json, which records trusted projects
	Project    string // where Claude Code was started; holds the project's .claude folder
	Repository string // the main checkout, whose local settings also apply in its subfolders and worktrees
	Managed    string // holds managed-settings.json and managed-settings.d

	OtherProjects []string // other folders in which Claude Code may have been started
	OtherManaged  []string // other folders from which it may take managed settings
	Profiles      []string // macOS configuration profiles, which rtk cannot read
}

// Locate returns the folders that apply to a command run in cwd. The project is
// $CLAUDE_PROJECT_DIR, or else the nearest folder with a .claude in it.
func Locate(cwd string) Dirs {
	home := system.Home() // without a home there are no user settings
	config := os.Getenv("CLAUDE_CONFIG_DIR")
	d := Dirs{
		User: cmp.Or(config, host.Below(home, ".claude")), State: cmp.Or(config, home),
		Project: os.Getenv("CLAUDE_PROJECT_DIR"), Managed: "/etc/claude-code",
		OtherManaged: []string{os.Getenv("CLAUDE_CODE_MANAGED_SETTINGS_PATH")},
		Profiles:     host.Profiles("com.anthropic.claudecode"),
	}
	if system.Current() == system.MacOS {
		d.Managed = "/Library/Application Support/ClaudeCode"
	}
	if system.Current() == system.Windows {
		d.Managed = `C:\Program Files\ClaudeCode`
	}
	if os.Getenv("WSL_DISTRO_NAME") != "" {
		d.OtherManaged = append(d.OtherManaged, "/mnt/c/Program Files/ClaudeCode")
	}
	home = state.Resolved(home)
	if d.Project == "" {
		candidates := projectsAround(cwd, home)
		d.Project, d.OtherProjects = candidates[0], candidates[1:]
	}
	d.Repository = host.MainCheckout(state.Project(d.Project))
	if d.Repository == home { // a repository of dotfiles does not make the home a project
		d.Repository, d.OtherProjects = "", append(d.OtherProjects, home)
	}
	return d
}

// projectsAround returns the folders with a .claude from cwd up to the home, or else cwd alone.
func projectsAround(cwd, home string) (projects []string) {
	cwd, _ = filepath.Abs(cwd) // empty if the working directory is gone
	cwd = state.Resolved(cwd)
	for dir := cwd; dir != home && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if host.Exists(filepath.Join(dir, ".claude")) {
			projects = append(projects, dir)
		}
	}
	if projects == nil {
		return []string{cwd}
	}
	return projects
}
