// Package config reads the user's settings: config.toml, in the place and with
// the keys of rtk-ai/rtk, and the environment variables that override it.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/pelletier/go-toml/v2"
)

// maxFile is the size of the largest file that is read.
const maxFile = 1 << 20

var errTooLarge = errors.New("it is over the limit of 1 MB")

// Dir returns the folder of config.toml, which may not exist. It is empty if
// the environment names no home.
func Dir() string {
	home, xdg := os.Getenv("HOME"), os.Getenv("XDG_CONFIG_HOME")
	switch {
	case runtime.GOOS != "darwin" && filepath.IsAbs(xdg):
		return filepath.Join(xdg, "rtk")
	case !filepath.IsAbs(home):
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "rtk")
	}
	return filepath.Join(home, ".config", "rtk")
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

// ReadTOML decodes the file at path into v, unless v is nil, and returns its
// bytes as stored, even if they do not decode. An absent file gives nil and no
// error. Any error is an *Error.
func ReadTOML(path string, v any) (data []byte, err error) {
	data, err = readSmall(path)
	switch {
	case errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR):
		return nil, nil
	case err != nil:
		return nil, &Error{Path: path, Err: err}
	case isUTF16(data):
		return data, &Error{Path: path, Err: errors.New("it is saved as UTF-16; save it as UTF-8")}
	case v == nil:
		return data, nil
	}
	return data, DecodeTOML(path, data, v, false)
}

// DecodeTOML decodes what ReadTOML returned. If strict is set, a key for which
// v has no field is an error.
func DecodeTOML(path string, data []byte, v any, strict bool) error {
	decoder := toml.NewDecoder(bytes.NewReader(withoutBOM(data)))
	if strict {
		decoder.DisallowUnknownFields()
	}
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
	if lines := strings.Split(string(data), "\n"); strings.Contains(cause, "U+00C2") && line <= len(lines) && strings.Contains(lines[line-1], "\u00a0") {
		return "a no-break space, as in text copied from a web page; use a plain one"
	}
	if kind, ok := strings.CutPrefix(cause, "cannot decode TOML "); ok {
		kind, _, _ = strings.Cut(kind, " into ")
		return "the value is of the wrong type (" + kind + ")"
	}
	return cause
}

// readSmall is on every command's path. So it reads into one buffer of the right
// size, and avoids os.File, which would start the runtime's poller.
func readSmall(path string) ([]byte, error) {
	// Without O_NONBLOCK, opening a named pipe waits for a writer.
	fd, err := uninterrupted(func() (int, error) {
		return syscall.Open(path, syscall.O_RDONLY|syscall.O_NONBLOCK|syscall.O_CLOEXEC, 0)
	})
	if err != nil {
		return nil, err
	}
	defer func() { _ = syscall.Close(fd) }()
	var info syscall.Stat_t
	switch _, err := uninterrupted(func() (int, error) { return 0, syscall.Fstat(fd, &info) }); {
	case err != nil:
		return nil, err
	case info.Mode&syscall.S_IFMT != syscall.S_IFREG:
		return nil, errors.New("it is not a regular file")
	case info.Size > maxFile:
		return nil, errTooLarge
	}
	for data := make([]byte, 0, info.Size+1); len(data) <= maxFile; data = slices.Grow(data, 1) {
		n, err := uninterrupted(func() (int, error) { return syscall.Read(fd, data[len(data):cap(data)]) })
		if err != nil {
			return nil, err
		}
		if n == 0 {
			return data, nil
		}
		data = data[:len(data)+n]
	}
	return nil, errTooLarge
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}

func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }

// isUTF16 goes by the byte order mark, or by the NUL that is half of an ASCII character.
func isUTF16(data []byte) bool {
	return len(data) >= 2 && ((data[0] == 0) != (data[1] == 0) || string(data[:2]) == "\xff\xfe" || string(data[:2]) == "\xfe\xff")
}
