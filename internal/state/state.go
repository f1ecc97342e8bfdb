// Package state says where rtk keeps what it stores, and opens files there.
//
// There is one data folder. A process that cannot write it, such as a
// sandboxed command, uses a fallback under the temporary directory, and
// readers merge them all. Folders are 0700 and files 0600.
package state

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"github.com/rtk/rtk/internal/config"
)

// Dir returns the data folder, which may not exist yet. It is empty if the
// environment names neither a data folder nor a home.
func Dir() string {
	if dir := os.Getenv("RTK_DATA_DIR"); dir != "" {
		abs, _ := filepath.Abs(dir)
		return abs
	}
	return config.PlatformDir("XDG_DATA_HOME", ".local/share")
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
		if err != nil || !info.IsDir() || checkPrivate(filepath.Dir(dir)) != nil {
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
	_ = os.Mkdir(filepath.Dir(dir), 0o700) // checkPrivate judges the result, whoever made it
	err := checkPrivate(filepath.Dir(dir))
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
	h := fnv.New64a()
	h.Write([]byte(os.Getenv("HOME") + "\x00" + Dir()))
	return filepath.Join(tmp, "rtk-"+strconv.Itoa(os.Getuid()), fmt.Sprintf("%016x", h.Sum64()))
}

// checkPrivate refuses a link, or a folder that another user could have prepared.
func checkPrivate(dir string) error {
	info, err := os.Lstat(dir)
	if err != nil {
		return err
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	if !ok || !info.IsDir() || info.Mode().Perm() != 0o700 || int(stat.Uid) != os.Getuid() {
		return fmt.Errorf("%s is not a folder of mode 0700 that you own", dir)
	}
	return nil
}
