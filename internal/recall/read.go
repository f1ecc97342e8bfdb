package recall

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// The errors for an ID that has no output.
var (
	errExpired = errors.New("has expired: saved output is kept for 7 days and 512 MB in all, " +
		"unless `rtk config` says otherwise; run the command again")
	errUnknown = errors.New("is unknown: `rtk recall --list` shows this project's IDs")
)

// An Output is one command's saved output.
type Output struct {
	Source
	ID     string
	Time   time.Time
	Size   int64
	Masked bool // it held a secret

	path  string
	start int64 // where the header ends
}

// Find returns the output that has this ID, or the only one whose ID starts so.
func Find(id string) (Output, error) {
	if id == "" || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789") != "" {
		return Output{}, fmt.Errorf("%q is not a recall ID: give the %d letters that follow `rtk recall` in the output",
			id, idLength)
	}
	matches := slices.DeleteFunc(saved(), func(f state.File) bool { return !strings.HasPrefix(f.Name(), id) })
	live := slices.DeleteFunc(slices.Clone(matches), tooOld)
	switch {
	case len(live) == 1:
		return load(live[0])
	case len(live) > 1:
		return Output{}, fmt.Errorf("%d recall IDs start with %q: give more letters", len(live), id)
	case len(matches) > 0 || wasRemoved(id):
		return Output{}, fmt.Errorf("recall ID %q %w", id, errExpired)
	}
	return Output{}, fmt.Errorf("recall ID %q %w", id, errUnknown)
}

// Note returns the line that tells a reader that the output id has secrets masked, or "" if it has none.
func Note(id string) string {
	o, err := Find(id)
	if err != nil || !o.Masked {
		return ""
	}
	return "[secrets in this saved output are masked with stars; the command printed the real values]\n"
}

// List returns a project's saved outputs, newest first.
func List(project string) []Output {
	var outputs []Output
	for _, f := range slices.DeleteFunc(saved(), tooOld) {
		if o, err := load(f); err == nil && state.StoredProject(o.Project) == project {
			outputs = append(outputs, o)
		}
	}
	return outputs
}

func saved() []state.File {
	return slices.DeleteFunc(files(savedDir), isPart)
}

func isPart(f state.File) bool { return strings.HasSuffix(f.Name(), partSuffix) }

func tooOld(f state.File) bool {
	return time.Since(f.ModTime()) > maxAge() && whileUnused(f, func(*os.File) bool { return true })
}

func wasRemoved(id string) bool {
	return slices.ContainsFunc(files(expiredDir), func(f state.File) bool {
		ids, _ := os.ReadFile(f.Path)
		return slices.Contains(strings.Fields(string(ids)), id)
	})
}

func load(f state.File) (Output, error) {
	const maxHeader = 64 << 10
	r, err := system.OpenFile(f.Path, os.O_RDONLY)
	if err != nil {
		return Output{}, err
	}
	defer r.Close()
	var h header
	line, err := bufio.NewReader(io.LimitReader(r, maxHeader)).ReadBytes('\n')
	if err != nil || json.Unmarshal(line, &h) != nil {
		return Output{}, fmt.Errorf("saved output %s is damaged", f.Path)
	}
	if h.Version != version {
		return Output{}, fmt.Errorf("saved output %s has format version %d, and this rtk reads %d",
			f.Path, h.Version, version)
	}
	start := int64(len(line))
	return Output{h.Source, f.Name(), f.ModTime(), f.Size() - start, h.Masked, f.Path, start}, nil
}
