package hermes

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system"
)

// rootDir returns the folder that holds active_profile and profiles/, which
// is also the default profile's home. It is empty if it cannot be known.
func rootDir() string {
	named, native := namedHome(), nativeHome()
	switch {
	case named == "" || native != "" && host.Inside(withoutLinks(native), withoutLinks(named)):
		return native
	case isProfile(named):
		return filepath.Dir(filepath.Dir(named))
	}
	return named
}

// nativeHome is Hermes' folder where HERMES_HOME is not set.
func nativeHome() string {
	inHome := host.ConfigDir("", ".hermes")
	if system.Current() != system.Windows {
		return inHome
	}
	local := host.Below(system.DataDir(), "hermes")
	// Hermes 0.15 keeps to the home on Windows too.
	if !host.Exists(local) && host.Exists(inHome) {
		return inHome
	}
	return local
}

// activeHome returns the folder whose config.yaml, plugins and state.db a Hermes
// started from here without -p uses. If active_profile names a profile that is
// gone, so is this folder, and Hermes refuses to start.
func activeHome() string {
	named, root := namedHome(), rootDir()
	// A supervised gateway has a fixed profile, whichever one is active.
	if root == "" || isProfile(named) || os.Getenv("HERMES_S6_SUPERVISED_CHILD") != "" {
		return cmp.Or(named, root)
	}
	text, _ := os.ReadFile(filepath.Join(root, "active_profile"))
	if name := strings.ToLower(strings.TrimSpace(string(text))); isProfileName(name) {
		return filepath.Join(root, "profiles", name)
	}
	return cmp.Or(named, root)
}

// allHomes returns the home of every profile: the root, then the named
// ones in order. A HERMES_HOME that is none of these comes last.
func allHomes() []string {
	root := rootDir()
	if root == "" {
		return nil
	}
	homes := []string{root}
	entries, _ := os.ReadDir(filepath.Join(root, "profiles"))
	for _, entry := range entries {
		dir := filepath.Join(root, "profiles", entry.Name())
		if info, err := os.Stat(dir); err == nil && info.IsDir() && isProfileName(entry.Name()) {
			homes = append(homes, dir)
		}
	}
	named := namedHome()
	isNamed := func(home string) bool { return withoutLinks(home) == withoutLinks(named) }
	if named != "" && !slices.ContainsFunc(homes, isNamed) {
		homes = append(homes, named)
	}
	return homes
}

func namedHome() string {
	dir := strings.TrimSpace(os.Getenv("HERMES_HOME"))
	if dir != "" {
		dir, _ = filepath.Abs(dir)
	}
	return dir
}

func isProfile(dir string) bool { return filepath.Base(filepath.Dir(dir)) == "profiles" }

// isProfileName reports whether Hermes accepts name for a folder in profiles/.
func isProfileName(name string) bool {
	switch name {
	case "", "default", "hermes", "test", "tmp", "root", "sudo":
		return false
	}
	const longest, allowed = 64, "abcdefghijklmnopqrstuvwxyz0123456789_-"
	return len(name) <= longest && name[0] != '_' && name[0] != '-' && strings.Trim(name, allowed) == ""
}

// withoutLinks resolves the links in as much of path as exists.
func withoutLinks(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(withoutLinks(parent), filepath.Base(path))
	}
	return path
}
