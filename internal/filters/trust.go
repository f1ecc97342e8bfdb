package filters

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/state"
)

// A Standing says whether a file's filters may apply.
type Standing string

// The standings of a file.
const (
	Trusted   Standing = "trusted"
	Untrusted Standing = "untrusted"
	Changed   Standing = "changed" // since it was trusted
)

// Words says the standing in a sentence about the file.
func (s Standing) Words() string {
	if s == Changed {
		return "has changed since it was trusted"
	}
	return "is " + string(s)
}

const (
	trustFile = "trust.json"
	// upstreamTrustFile is read, so that what was trusted in rtk-ai/rtk stays so.
	upstreamTrustFile = "trusted_filters.json"
)

// A trustStore maps a file's real path to the content that was approved. An
// empty sum withdraws what upstream's store grants.
type trustStore struct {
	Version int                 `json:"version"`
	Trusted map[string]approval `json:"trusted"`
}

type approval struct {
	SHA256 string `json:"sha256"`
}

// readStore looks only in the data folder: a sandboxed command can write the fallback.
func readStore(name string) (trustStore, error) {
	var store trustStore
	if state.Dir() == "" {
		return store, errors.New("there is no data folder: set HOME or RTK_DATA_DIR")
	}
	path := filepath.Join(state.Dir(), name)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return store, nil
	}
	if err != nil {
		return store, err
	}
	if err := json.Unmarshal(data, &store); err != nil {
		return trustStore{}, fmt.Errorf("%s is damaged; remove it and trust again: %w", path, err)
	}
	return store, nil
}

// Approved returns the SHA-256 of each trusted file, by its path.
func Approved() (map[string]string, error) {
	own, err := readStore(trustFile)
	if err != nil {
		return nil, err
	}
	upstream, _ := readStore(upstreamTrustFile) // if it is unreadable it grants nothing
	sums := map[string]string{}
	for _, store := range []trustStore{upstream, own} {
		for path, a := range store.Trusted {
			sums[strings.TrimPrefix(path, `\\?\`)] = a.SHA256 // on Windows, upstream writes paths in that long form
		}
	}
	maps.DeleteFunc(sums, func(_, sum string) bool { return sum == "" })
	return sums, nil
}

func standing(path, sum string) Standing {
	if TrustedByEnvironment() {
		return Trusted
	}
	sums, _ := Approved() // an unreadable store grants nothing
	switch sums[realPath(path)] {
	case "":
		return Untrusted
	case sum:
		return Trusted
	}
	return Changed
}

// TrustedByEnvironment reports RTK_TRUST_PROJECT_FILTERS=1 in CI. It takes both,
// since a project can set one variable in a developer's shell more easily.
func TrustedByEnvironment() bool {
	ci := []string{"CI", "GITHUB_ACTIONS", "GITLAB_CI", "JENKINS_URL", "BUILDKITE"}
	inCI := slices.ContainsFunc(ci, func(name string) bool { return os.Getenv(name) != "" })
	return inCI && os.Getenv("RTK_TRUST_PROJECT_FILTERS") == "1"
}

// Trust approves the content that f was read with.
func (f *File) Trust() error { return record(f.Path, f.SHA256) }

// Untrust withdraws the approval of the file at path, and reports whether it had one.
func Untrust(path string) (bool, error) {
	sums, err := Approved()
	if sums[realPath(path)] == "" {
		return false, err
	}
	return true, record(path, "")
}

func record(path, sum string) error {
	store, err := readStore(trustFile)
	if err != nil {
		return err
	}
	store.Version = 1
	if store.Trusted == nil {
		store.Trusted = map[string]approval{}
	}
	store.Trusted[realPath(path)] = approval{sum}
	data, err := json.MarshalIndent(store, "", "  ")
	if err != nil {
		return err
	}
	return state.Replace(filepath.Join(state.Dir(), trustFile), append(data, '\n'))
}

// realPath resolves the project's folder, but not .rtk or the file: a link from
// one project to another's file must not borrow its trust.
func realPath(path string) string {
	if project, err := filepath.EvalSymlinks(filepath.Dir(filepath.Dir(path))); err == nil {
		return filepath.Join(project, ProjectFile)
	}
	return path
}
