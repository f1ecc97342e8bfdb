package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rtk/rtk/internal/edit"
)

// Probe finds out, by trying, whether [Write] could add to the file of that name. It leaves nothing behind.
func Probe(name string) error {
	return Write(func(dir string) error { return probe(filepath.Join(dir, name)) })
}

func probe(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		f.Close()
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Folders are made on the first write, so the nearest one that exists decides.
	f, err = os.CreateTemp(edit.Nearest(filepath.Dir(path)), ".rtk-probe")
	if err != nil {
		return err
	}
	defer os.Remove(f.Name())
	_, err = f.WriteString("\n") // a full disk still takes an empty file
	return errors.Join(err, f.Close())
}
