package host

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"

	"github.com/pelletier/go-toml/v2"

	"github.com/rtk/rtk/internal/edit"
)

// MaxConfigBytes is the usual limit for [ReadFile].
const MaxConfigBytes = 8 << 20

// ReadFile reads one of an agent's configuration files. An absent one is empty.
func ReadFile(file string, maxBytes int64) ([]byte, error) {
	info, err := os.Stat(file)
	switch {
	case Absent(err):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, edit.ErrNotRegular
	case info.Size() > maxBytes:
		return nil, fmt.Errorf("larger than %d MiB", maxBytes>>20)
	}
	return os.ReadFile(file)
}

// Absent reports whether err says that there is no such file.
func Absent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// DecodeTOML is [toml.Unmarshal], with the line in its error.
func DecodeTOML(data []byte, v any) error {
	err := toml.Unmarshal(data, v)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := at.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

// ReadTOML decodes a file into v, and returns its bytes.
func ReadTOML(file string, v any) ([]byte, error) {
	data, err := ReadFile(file, MaxConfigBytes)
	if err != nil {
		return nil, err
	}
	return data, DecodeTOML(bytes.TrimPrefix(data, []byte("\uFEFF")), v)
}

// A FileError is a file from which the rules could not be told.
type FileError struct {
	File string
	Err  error
}

func (e *FileError) Error() string { return e.File + ": " + e.Err.Error() }

func (e *FileError) Unwrap() error { return e.Err }
