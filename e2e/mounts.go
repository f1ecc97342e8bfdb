//go:build e2e && linux

package e2e

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// What the tests see. /home, /tmp, /etc and the real home are private tmpfs mounts.
const (
	homesDir   = "/home/u"
	toolsDir   = "/home/tools"
	modulesDir = toolsDir + "/node_modules"
	node22Dir  = toolsDir + "/node22" // the agents that need that Node.js, and its runtime
	node24Dir  = toolsDir + "/node24"
	goCacheDir = toolsDir + "/go-build"
	systemPath = toolsDir + "/bin:/usr/bin:/bin"
)

// managedDirs are the agents' folders under /etc. They start empty, and tests may write them.
var managedDirs = []string{"claude-code", "codex", "gemini-cli", "kilo", "opencode"}

// borrowed are the programs that are taken from the caller's PATH, if they are there.
var borrowed = []string{"go", "node", "bwrap", "socat", "rg", "zsh"}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}

// arrangeMounts assembles the new /home under build, while the real one can
// still be reached, and then moves it into place.
func arrangeMounts(build string) error {
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
		return fmt.Errorf("making mounts private: %w", err)
	}
	realHome, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	if err := tmpfs(build+"/home", "755"); err != nil {
		return err
	}
	if err := stockTools(build, realHome); err != nil {
		return err
	}
	for _, home := range []string{realHome, "/root"} {
		if err := tmpfs(home, "755"); err != nil {
			return err
		}
	}
	if err := unix.Mount(build+"/home", "/home", "", unix.MS_MOVE, ""); err != nil {
		return fmt.Errorf("replacing /home: %w", err)
	}
	return errors.Join(ownDir(homesDir), tmpfs("/tmp", "1777"), replaceEtc(), mount("proc", "/proc", "proc", 0, ""))
}

func stockTools(build, realHome string) error {
	cache, err := os.UserCacheDir()
	if err != nil {
		return err
	}
	cache = filepath.Join(cache, "rtk-e2e", "go-build") // kept, or each run would compile the standard library
	errs := []error{
		os.MkdirAll(build+toolsDir+"/bin", 0o755),
		copyProgram(build+"/rtk", build+toolsDir+"/rtk"),
		copyProgram("/proc/self/exe", build+toolsDir+"/e2e.test"),
		bind(filepath.Join(os.Getenv("RTK_E2E_AGENTS"), "node_modules"), build+modulesDir),
		bind(filepath.Join(os.Getenv("RTK_E2E_AGENTS"), "node22"), build+node22Dir),
		bind(filepath.Join(os.Getenv("RTK_E2E_AGENTS"), "node24"), build+node24Dir),
		ownDir(build + openClawPackage), // it finishes its install there when it first starts
		bind("../internal/host/codex/rules/testdata", build+toolsDir+"/codex"),
		bind("../cmd/rtk/testdata/installs", build+toolsDir+"/installs"),
		ownDir(cache),
		bind(cache, build+goCacheDir),
		stockHermes(build, filepath.Dir(cache)),
	}
	for _, name := range borrowed {
		path, err := exec.LookPath(name)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err != nil {
			continue // see World.Need
		}
		// A program finds its libraries above its bin folder.
		root := filepath.Dir(filepath.Dir(path))
		if root == realHome || root == "/" {
			root = filepath.Dir(path)
		}
		errs = append(errs,
			bind(root, build+toolsDir+"/"+name),
			os.Symlink(toolsDir+"/"+name+strings.TrimPrefix(path, root), build+toolsDir+"/bin/"+name))
	}
	return errors.Join(errs...)
}

// replaceEtc makes /etc a folder of links to the real one, so that the test
// user and the agents' folders exist without a change to the machine.
func replaceEtc() error {
	const original = toolsDir + "/etc"
	if err := errors.Join(bind("/etc", original), tmpfs("/etc", "755")); err != nil {
		return err
	}
	entries, err := os.ReadDir(original)
	users := fmt.Appendf(nil, "root:x:0:0::/root:/bin/sh\nu:x:%d:%[1]d::%s:/bin/bash\n", uid, homesDir)
	errs := []error{
		err,
		os.WriteFile("/etc/passwd", users, 0o644),
		os.WriteFile("/etc/group", fmt.Appendf(nil, "root:x:0:\nu:x:%d:\n", uid), 0o644),
	}
	for _, name := range managedDirs {
		errs = append(errs, ownDir("/etc/"+name))
	}
	for _, entry := range entries {
		name := entry.Name()
		if name == "passwd" || name == "group" || name == "profile.d" || slices.Contains(managedDirs, name) {
			continue
		}
		target, err := os.Readlink(original + "/" + name)
		if err != nil {
			target = original + "/" + name
		}
		errs = append(errs, os.Symlink(target, "/etc/"+name))
	}
	return errors.Join(errs...)
}

func tmpfs(dir, mode string) error { return mount("tmpfs", dir, "tmpfs", 0, "mode="+mode) }

func bind(from, to string) error { return mount(from, to, "", unix.MS_BIND|unix.MS_REC, "") }

func mount(source, dir, kind string, flags uintptr, options string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := unix.Mount(source, dir, kind, flags, options); err != nil {
		return fmt.Errorf("mounting %s on %s: %w", source, dir, err)
	}
	return nil
}

func ownDir(dir string) error { return errors.Join(os.MkdirAll(dir, 0o755), os.Chown(dir, uid, uid)) }

func copyProgram(from, to string) error {
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(to), 0o755), os.WriteFile(to, data, 0o755))
}
