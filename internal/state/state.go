// Package state says where rtk keeps what it stores, and opens files there.
//
// There is one data folder. A process that cannot write it, such as a
// sandboxed command, uses a fallback under the temporary directory, and
// readers merge them all. Folders are 0700 and files 0600.
package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/system"
)

// Dir returns the data folder, which may not exist yet. It is empty if the
// environment names neither a data folder nor a home.
func Dir() string {
	if dir := os.Getenv("RTK_DATA_DIR"); dir != "" {
		abs, _ := filepath.Abs(dir)
		return abs
	}
	if dir := system.DataDir(); dir != "" {
		return filepath.Join(dir, "rtk")
	}
	return ""
}

// Dirs returns the folders that a reader merges: the data folder, then each
// fallback that exists. A sandbox has its own TMPDIR, so this looks beyond ours.
func Dirs() []string {
	var dirs []string
	if dir := Dir(); dir != "" {
		dirs = append(dirs, dir)
	}
	var seen []fs.FileInfo // /tmp has two names on macOS
	for _, tmp := range tempDirs() {
		dir := fallback(tmp)
		info, err := os.Lstat(dir)
		if err != nil || !info.IsDir() || system.CheckPrivate(filepath.Dir(dir)) != nil {
			continue
		}
		if !slices.ContainsFunc(seen, func(s fs.FileInfo) bool { return os.SameFile(s, info) }) {
			seen, dirs = append(seen, info), append(dirs, dir)
		}
	}
	return dirs
}

// ErrOff is what Write returns while tracking is off.
var ErrOff = errors.New("tracking is off, so nothing is stored")

// Write calls write with the data folder and, if that fails, with the fallback.
func Write(write func(dir string) error) error {
	if !config.Current().Tracking {
		return ErrOff
	}
	var first error
	if dir := Dir(); dir != "" {
		first = write(dir)
		if first == nil {
			return nil
		}
	}
	dir := fallback(os.TempDir())
	_ = os.Mkdir(filepath.Dir(dir), 0o700) // CheckPrivate judges the result, whoever made it
	err := system.CheckPrivate(filepath.Dir(dir))
	if err == nil {
		err = write(dir)
	}
	if err != nil {
		return errors.Join(first, err)
	}
	return nil
}

// fallback returns the folder under tmp that stands in for the data folder.
// Its name depends on the home and the data folder, so that two stores of one
// user, such as a real and a throwaway one, never see each other's events.
func fallback(tmp string) string {
	return filepath.Join(tmp, "rtk-"+system.UserID(), HashedName(system.Home()+"\x00"+Dir()))
}
