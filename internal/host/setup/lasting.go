package setup

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/system"
)

// LastingPath returns a path that starts binary now, and its successor after an
// upgrade, or else binary itself. version is what binary prints for --version.
//
// A link is better than a launcher, which is a program that picks a version: that
// takes time, and may pick by the working directory.
func LastingPath(binary, version string) (path string, isLauncher bool) {
	folder := host.VersionFolder(binary)
	if folder == "" {
		return binary, false
	}
	for _, link := range links(binary, folder) {
		if filepath.IsAbs(link) && host.VersionFolder(link) == "" && host.SameFile(link, binary) {
			return link, false
		}
	}
	for _, launcher := range launchers(binary, folder) {
		if filepath.IsAbs(launcher) && startsAnywhere(launcher, version) {
			return launcher, true
		}
	}
	return binary, false
}

// managerRoot returns ROOT for a folder such as ROOT/installs/rtk/1.2.3 or ROOT/Cellar/rtk/1.2.3.
func managerRoot(folder string) string { return filepath.Join(folder, "..", "..", "..") }

// links lists where package managers keep a link to the version in use.
func links(binary, folder string) []string {
	inFolder, name := strings.TrimPrefix(binary, folder), filepath.Base(binary)
	versions := filepath.Dir(folder)
	home := system.Home()
	paths := []string{
		filepath.Join(versions, "latest", inFolder), // mise
		filepath.Join(versions, "current", inFolder),
		filepath.Join(managerRoot(folder), "opt", filepath.Base(versions), inFolder), // Homebrew
	}
	nixProfile := host.Below(home, ".nix-profile", "bin")
	for _, dir := range append(filepath.SplitList(os.Getenv("PATH")), nixProfile) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// launchers lists where version managers keep the program that stands in for binary.
func launchers(binary, folder string) []string {
	name := filepath.Base(binary)
	paths := []string{filepath.Join(managerRoot(folder), "shims", name)} // mise and asdf
	if end := strings.LastIndex(filepath.ToSlash(folder), "/pkgs/"); end >= 0 {
		paths = append(paths, filepath.Join(folder[:end], "bin", name)) // aqua
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path := filepath.Join(dir, name)
		if filepath.Base(dir) == "shims" && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// startsAnywhere reports whether a launcher starts this version outside any project too.
func startsAnywhere(launcher, version string) bool {
	ctx, cancel := context.WithTimeout(context.Background(), probeTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, launcher, "--version")
	cmd.Dir, cmd.WaitDelay = "/", time.Second
	printed, err := cmd.Output()
	return err == nil && strings.TrimSpace(string(printed)) == version
}
