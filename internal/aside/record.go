package aside

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/state"
)

const recordVersion = 1

// A Record is what is set aside in one agent. Settings may hold secrets, so it
// has their hashes, and their backups lie beside them.
type Record struct {
	Version int       `json:"v"`
	Agent   string    `json:"agent"`
	History string    `json:"history"` // tells the agent's homes and profiles apart
	First   time.Time `json:"first"`   // the earliest apply
	Last    time.Time `json:"last"`
	// Before is kept, since the agent may delete the conversations that it was measured in.
	Before   budget.Opening `json:"before"`
	Groups   []host.Offer   `json:"groups"`
	Overhead int64          `json:"overhead,omitempty"`
	Files    []file         `json:"files"`

	stored []byte
}

// A file is a settings file that entries were added to.
type file struct {
	Path    string       `json:"path"`
	Added   []host.Entry `json:"added"`
	With    string       `json:"with"`    // its hash as it was left
	Without string       `json:"without"` // its backup's hash; empty if there was no file
}

// hash is empty for an absent file.
func hash(content []byte) string {
	if content == nil {
		return ""
	}
	return fmt.Sprintf("%x", sha256.Sum256(content))
}

// Load returns the record of the agent whose history is in the given place. It is blank if nothing is set aside.
func Load(agent, history string) (Record, error) {
	r := Record{Version: recordVersion, Agent: agent, History: state.Resolved(history)}
	if state.Dir() == "" {
		return r, nil
	}
	path := r.path()
	stored, err := edit.Read(path)
	if host.Absent(err) {
		return r, nil
	}
	if stored == nil {
		return r, err
	}
	err = json.Unmarshal(stored, &r)
	if err == nil && r.Version != recordVersion {
		err = errors.New("another version of rtk wrote it")
	}
	if err != nil {
		return Record{}, fmt.Errorf("cannot read %s, the record of what is set aside: %w. Delete it to start afresh; "+
			"the settings from before are in the files that end in %s", path, err, BackupSuffix)
	}
	r.stored = stored
	return r, nil
}

// Blank reports that nothing is set aside.
func (r Record) Blank() bool { return r.stored == nil }

// Saving returns the tokens that the offers take out of each request, less the overhead.
func Saving(offers []host.Offer, overhead int64) (tokens int64) {
	for _, o := range offers {
		tokens += o.Tokens
	}
	return tokens - overhead
}

func (r Record) path() string {
	const digits = 12
	return filepath.Join(state.Dir(), "aside", r.Agent+"-"+hash([]byte(r.History))[:digits]+".json")
}

func (r Record) store() error {
	if state.Dir() == "" {
		return errors.New("there is no data folder")
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return state.Replace(r.path(), data)
}
