package host

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/rtk/rtk/internal/system"
)

// Profiles returns the files in which macOS keeps what a device's administrator
// has set for a preference domain: for the device, and for this user.
func Profiles(domain string) []string {
	if system.Current() != system.MacOS {
		return nil
	}
	const dir = "/Library/Managed Preferences"
	return []string{filepath.Join(dir, domain+".plist"), filepath.Join(dir, os.Getenv("USER"), domain+".plist")}
}

// CheckNoProfile fails if one of the files may exist, since it may hold a deny rule.
func CheckNoProfile(files []string) error {
	for _, file := range files {
		_, err := os.Stat(file)
		if !Absent(err) {
			return &FileError{File: file, Err: errors.New("rtk cannot read a configuration profile")}
		}
	}
	return nil
}
