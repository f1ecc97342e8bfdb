package filters

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/state"
)

// ProjectFile is the place of a project's filters.
const ProjectFile = ".rtk/filters.toml"

// A File is a filter file as it was when it was read. Its sum and its filters
// come from one reading, so what applies is what was trusted.
type File struct {
	Path     string
	Content  []byte
	SHA256   string // only of a project's file
	Standing Standing
	Err      error // why it cannot be used at all

	document
	parsed bool
}

type document struct {
	SchemaVersion *int                  `toml:"schema_version"`
	Filters       map[string]definition `toml:"filters"`
	Tests         map[string][]Test     `toml:"tests"`
}

// Files returns those that exist of the project's file and the user's, in the
// order in which they are tried. An empty dir means the working directory.
func Files(dir string) []*File {
	files := unparsed(dir)
	for _, f := range files {
		f.parse()
	}
	return files
}

// Read returns the file at path, or nil if there is none. It needs no trust.
func Read(path string) *File { return read(path).parse() }

// Project returns the project's file for dir, or nil.
func Project(dir string) *File { return readProject(dir).parse() }

// UserPath returns the place of the user's own file, or "" if there is no home.
func UserPath() string { return config.InDir("filters.toml") }

// Names returns the names of the filters, in the order in which they are tried.
func (f *File) Names() []string { return slices.Sorted(maps.Keys(f.Filters)) }

func unparsed(dir string) []*File {
	return slices.DeleteFunc([]*File{readProject(dir), read(UserPath())}, func(f *File) bool { return f == nil })
}

// readProject reads the nearest project's file, from dir up to the top of its repository.
func readProject(dir string) *File {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil
	}
	dir = state.Resolved(dir) // as top is, or the walk would never reach it
	for top := state.Project(dir); ; dir = filepath.Dir(dir) {
		if f := read(filepath.Join(dir, ProjectFile)); f != nil {
			f.SHA256 = fmt.Sprintf("%x", sha256.Sum256(f.Content))
			f.Standing = standing(f.Path, f.SHA256)
			return f
		}
		if dir == top || dir == filepath.Dir(dir) {
			return nil
		}
	}
}

func read(path string) *File {
	data, err := config.ReadTOML(path)
	if data == nil && err == nil {
		return nil
	}
	return &File{Path: path, Content: data, Standing: Trusted, Err: err}
}

func (f *File) parse() *File {
	if f == nil || f.Err != nil || f.parsed {
		return f
	}
	f.parsed = true
	f.Err = config.DecodeTOML(f.Path, f.Content, &f.document)
	// Upstream's own filters have no version, and people start from copies of them.
	if v := f.SchemaVersion; f.Err == nil && v != nil && *v != 1 {
		f.Err = fmt.Errorf("%s: schema_version is %d, and rtk reads only 1", f.Path, *v)
	}
	if f.Err != nil {
		f.document = document{}
	}
	return f
}
