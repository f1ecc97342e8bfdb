package state

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/rtk/rtk/internal/system"
)

// Open opens path for writing with the given extra flags, creating it and its folders if need be.
func Open(path string, flag int) (*os.File, error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	return system.OpenFile(path, flag|os.O_WRONLY|os.O_CREATE)
}

// A File is a regular file in a state folder.
type File struct {
	fs.FileInfo
	Path string
}

// Append adds data to path in one write, which never mixes with that of another process.
func Append(path string, data []byte) error {
	f, err := Open(path, os.O_APPEND)
	if err != nil {
		return err
	}
	return errors.Join(system.Append(f, data), f.Close())
}

// Replace makes data the content of path, at once and durably. It syncs, so it
// is not for a command's path.
func Replace(path string, data []byte) error {
	f, err := Open(path+"."+RandomName(8)+".tmp", os.O_EXCL)
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.Write(data)
	if err := errors.Join(err, f.Sync(), f.Close()); err != nil {
		return err
	}
	return system.Rename(f.Name(), path)
}

// HashedName returns 16 hexadecimal digits that stand for text in a file's name.
func HashedName(text string) string {
	h := fnv.New64a()
	h.Write([]byte(text))
	return fmt.Sprintf("%016x", h.Sum64())
}

// RandomName returns n random lower-case letters.
func RandomName(n int) string {
	name := make([]byte, n)
	for i := range name {
		name[i] = 'a' + rand.N[byte](26)
	}
	return string(name)
}
