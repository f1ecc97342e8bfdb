package host

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// VersionFolder returns the folder above binary that holds one version of rtk,
// and that an upgrade therefore removes. It is empty if there is none.
func VersionFolder(binary string) string {
	for dir := filepath.Dir(binary); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		name, parent := filepath.Base(dir), filepath.Base(filepath.Dir(dir))
		pattern := ""
		switch {
		case parent == "store": // Nix
			pattern = `^[a-z0-9]{32}-`
		case strings.Contains(name, "rtk"):
			pattern = `[-@]v?\d+\.\d+`
		case strings.Contains(parent, "rtk"):
			pattern = `^(v?\d+\.\d+|\d\d?$|HEAD-|ref-)`
		}
		if pattern != "" && regexp.MustCompile(pattern).MatchString(name) {
			return dir
		}
	}
	return ""
}

// InstalledBinary is [Binary] for a hook that rtk init wrote. A version manager's
// launcher hides its own path from the program, yet that is the path which the
// agent's allow rules name, so it is taken from the latest install.
func InstalledBinary(agent string) string {
	started := Binary()
	if VersionFolder(started) == "" {
		return started
	}
	for _, r := range slices.Backward(receipts(agent)) {
		if r.Launcher != "" && OnPath(r.Launcher) {
			return r.Launcher
		}
	}
	return started
}
