// Package system is the one place where operating systems differ, apart from running a command, which is package run's.
//
// Conventions, such as the folder for settings, depend on [Current], so a test on any system can select another's.
// What the kernel does for files and processes is the same few functions in unix.go and in windows.go.
package system

import (
	"os"
	"path/filepath"
	"runtime"
)

// A Kind is a family of systems with the same conventions. Its value is Go's name for the system.
type Kind string

// The kinds. Every Unix but macOS counts as Linux.
const (
	Linux   Kind = "linux"
	MacOS   Kind = "darwin"
	Windows Kind = "windows"
)

// TestVariable names the [Kind] whose conventions apply in place of the real system's. It is for tests.
const TestVariable = "RTK_TEST_SYSTEM"

// Current returns the system whose conventions apply.
func Current() Kind {
	for _, name := range []string{os.Getenv(TestVariable), runtime.GOOS} {
		if kind := Kind(name); kind == Linux || kind == MacOS || kind == Windows {
			return kind
		}
	}
	return Linux
}

// Home returns the user's home folder, or "" if the environment names none.
func Home() string {
	if Current() == Windows {
		return os.Getenv("USERPROFILE") // as agents do, whatever Git Bash has put in HOME
	}
	return os.Getenv("HOME")
}

// SettingsDir returns the folder under which programs keep their settings, or "" if the environment names none.
func SettingsDir() string {
	switch Current() {
	case Windows:
		return namedOrInHome(os.Getenv("APPDATA"), "AppData/Roaming")
	case MacOS:
		return inHome(applicationSupport)
	default:
		return namedOrInHome(os.Getenv("XDG_CONFIG_HOME"), ".config")
	}
}

// DataDir is [SettingsDir] for what programs store.
func DataDir() string {
	switch Current() {
	case Windows:
		return namedOrInHome(os.Getenv("LOCALAPPDATA"), "AppData/Local")
	case MacOS:
		return inHome(applicationSupport)
	default:
		return namedOrInHome(os.Getenv("XDG_DATA_HOME"), ".local/share")
	}
}

// applicationSupport is where macOS keeps both settings and data.
const applicationSupport = "Library/Application Support"

func namedOrInHome(named, usual string) string {
	if filepath.IsAbs(named) {
		return named
	}
	return inHome(usual)
}

func inHome(name string) string {
	if !filepath.IsAbs(Home()) {
		return ""
	}
	return filepath.Join(Home(), name)
}
