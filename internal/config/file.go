// Package config reads the user's settings: config.toml, in the place and with
// the keys of rtk-ai/rtk, and the environment variables that override it.
package config

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Dir returns the folder of config.toml, which may not exist. It is empty if
// the environment names no home.
func Dir() string { return PlatformDir("XDG_CONFIG_HOME", ".config") }

// PlatformDir returns rtk's folder under the one that an XDG variable names, or
// else under inHome. macOS has one folder for both settings and data.
func PlatformDir(xdgVariable, inHome string) string {
	home, xdg := os.Getenv("HOME"), os.Getenv(xdgVariable)
	switch {
	case runtime.GOOS != "darwin" && filepath.IsAbs(xdg):
		return filepath.Join(xdg, "rtk")
	case !filepath.IsAbs(home):
		return ""
	case runtime.GOOS == "darwin":
		return filepath.Join(home, "Library", "Application Support", "rtk")
	}
	return filepath.Join(home, inHome, "rtk")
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
	case isAbsent(err):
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

func withoutBOM(data []byte) []byte { return bytes.TrimPrefix(data, []byte("\uFEFF")) }

// isUTF16 goes by the byte order mark, or by the NUL that is half of an ASCII character.
func isUTF16(data []byte) bool {
	return len(data) >= 2 && ((data[0] == 0) != (data[1] == 0) || string(data[:2]) == "\xff\xfe" || string(data[:2]) == "\xfe\xff")
}
