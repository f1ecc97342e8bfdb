// Package config reads the user's settings: config.toml, in the place and with
// the keys of rtk-ai/rtk, and the environment variables that override it.
package config

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/system"
)

// Dir returns the folder of config.toml, which may not exist. It is empty if
// the environment names no home.
func Dir() string {
	if dir := system.SettingsDir(); dir != "" {
		return filepath.Join(dir, "rtk")
	}
	return ""
}

// InDir returns the place of a file in [Dir], or "" if the environment names no home.
func InDir(name string) string {
	if dir := Dir(); dir != "" {
		return filepath.Join(dir, name)
	}
	return ""
}

// An Error is a fault in a file.
type Error struct {
	Path string
	Line int // 0 if the fault is the whole file's
	Err  error
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return fmt.Sprintf("%s: %v", e.Path, e.Err)
	}
	return fmt.Sprintf("%s:%d: %v", e.Path, e.Line, e.Err)
}

func (e *Error) Unwrap() error { return e.Err }

// maxFile is the size of the largest file that is read.
const maxFile = 1 << 20

// ReadTOML returns the bytes of the file at path as stored, also when it is refused
// as UTF-16. An absent file gives nil and no error. Any error is an *Error.
func ReadTOML(path string) ([]byte, error) {
	data, err := edit.ReadStart(path, maxFile+1)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case errors.Is(err, edit.ErrNotRegular):
		return nil, &Error{Path: path, Err: fmt.Errorf("it is %w", err)}
	case err != nil:
		return nil, &Error{Path: path, Err: cmp.Or(errors.Unwrap(err), err)} // or the path would be said twice
	case len(data) > maxFile:
		return nil, &Error{Path: path, Err: errors.New("it is over the limit of 1 MB")}
	case edit.IsUTF16(data):
		return data, &Error{Path: path, Err: errors.New("it is saved as UTF-16; save it as UTF-8")}
	}
	return data, nil
}

// DecodeTOML decodes what ReadTOML returned. A key for which v has no field is an error.
func DecodeTOML(path string, data []byte, v any) error {
	decoder := toml.NewDecoder(bytes.NewReader(withoutBOM(data))).DisallowUnknownFields()
	var unknown *toml.StrictMissingError
	var located *toml.DecodeError
	switch err := decoder.Decode(v); {
	case err == nil:
		return nil
	case errors.As(err, &unknown):
		line, _ := unknown.Errors[0].Position()
		return &Error{path, line, fmt.Errorf("unknown key %s", strings.Join(unknown.Errors[0].Key(), "."))}
	case errors.As(err, &located):
		line, _ := located.Position()
		return &Error{path, line, errors.New(plainCause(located, data, line))}
	default:
		return &Error{Path: path, Err: err}
	}
}

// plainCause words the decoder's message for someone who has only the file.
func plainCause(err error, data []byte, line int) string {
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	lines := strings.Split(string(data), "\n")
	if strings.Contains(cause, "U+00C2") && line <= len(lines) && strings.Contains(lines[line-1], "\u00a0") {
		return "a no-break space, as in text copied from a web page; use a plain one"
	}
	if strings.HasPrefix(cause, "expected keyword") || strings.Contains(cause, "at start of value") {
		return cause + `; text needs quotes, as in key = "text"`
	}
	if kind, ok := strings.CutPrefix(cause, "cannot decode TOML "); ok {
		kind, _, _ = strings.Cut(kind, " into ")
		return "the value is of the wrong type (" + kind + ")"
	}
	return cause
}

func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }
