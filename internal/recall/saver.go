package recall

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/secret"
	"github.com/rtk/rtk/internal/state"
	"github.com/rtk/rtk/internal/system"
)

// memoryLimit is how much output a Saver holds before it touches the disk.
const memoryLimit = 1 << 20

// A Saver is fed one command's original output as it streams, and makes it
// recallable on demand, with its secrets masked.
// The zero value is ready, and is safe for concurrent use.
type Saver struct {
	// Source is stored at the first Save, or at the first megabyte if that is sooner.
	Source Source

	mu      sync.Mutex
	streams []*stream
	start   int64 // where the header ends in file
	masked  bool  // a secret was masked
	checked bool  // the file has been seen in its place since the last write
	held    []byte
	file    *os.File
	path    string
	id      string
	size    int64
	failed  bool // some output was not kept, so no more may be cut
}

// SawSecret reports whether the output held a secret. It follows Close.
func (s *Saver) SawSecret() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.masked
}

// keep stores text that has been through the masker.
func (s *Saver) keep(p []byte) {
	s.size += int64(len(p))
	s.checked = false
	switch {
	case s.failed:
	case s.size > int64(config.Current().RecallBytes):
		s.fail()
	case s.file == nil && s.size <= memoryLimit:
		s.held = append(s.held, p...)
	case s.file == nil && s.spill() != nil:
		s.fail()
	default:
		if _, err := s.file.Write(p); err != nil {
			s.fail()
		}
	}
}

// overwrite replaces text that was kept, at an offset in the output.
func (s *Saver) overwrite(offset int64, p []byte) {
	switch {
	case s.file != nil:
		s.writeAt(s.start+offset, p)
	case !s.failed:
		copy(s.held[offset:], p)
	}
}

// markMasked notes in the header, now or when it is written, that a secret was masked.
func (s *Saver) markMasked() {
	if !s.masked && s.file != nil {
		s.writeAt(maskedOffset, []byte("true ")) // as long as "false"
	}
	s.masked = true
}

func (s *Saver) writeAt(offset int64, p []byte) {
	_, err := s.file.WriteAt(p, offset)
	if err != nil {
		s.fail()
	}
}

// Save makes all that was written, and all that will be, recallable under id.
// Call it before every cut: the ID stays the same, but once ok is false the
// output is no longer being kept and nothing more may be cut.
func (s *Saver) Save() (id string, ok bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.failed && s.id == "" && s.publish() != nil {
		s.fail()
	}
	if !s.failed && !s.checked {
		_, err := os.Lstat(s.path) // the user, or an older rtk, may have removed it
		s.failed, s.checked = err != nil, true
	}
	if s.failed {
		return "", false
	}
	return s.id, true
}

// Close ends the output. It stays recallable only if keep is true and a Save
// succeeded; otherwise no trace of it is left.
func (s *Saver) Close(keep bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, st := range s.streams {
		st.store(st.masker.End())
	}
	s.fail() // nothing more is kept
	if s.file == nil {
		return
	}
	if !keep {
		s.discard()
		return
	}
	// The reader may first see the ID now, however long ago the command last printed.
	_ = os.Chtimes(s.path, time.Time{}, time.Now())
	if pruneDue(s.size) {
		Prune()
	}
	s.file.Close()
	s.file = nil
}

// spill moves the held output to a file that readers ignore.
func (s *Saver) spill() error {
	source := s.Source
	source.Command = secret.Mask(source.Command)
	head, err := json.Marshal(header{version, s.masked, source})
	if err != nil {
		return err
	}
	data := append(append(head, '\n'), s.held...)
	s.held, s.start = nil, int64(len(head)+1)
	return state.Write(func(dir string) (err error) {
		s.path = filepath.Join(dir, savedDir, state.RandomName(12)+partSuffix)
		s.file, err = state.Open(s.path, os.O_EXCL)
		if err != nil {
			return err
		}
		markInUse(s.file)
		_, err = s.file.Write(data)
		if err != nil {
			s.discard()
		}
		return err
	})
}

// publish claims an unused ID and gives the file that name.
func (s *Saver) publish() error {
	if s.file == nil {
		if err := s.spill(); err != nil {
			return err
		}
	}
	for {
		id := state.RandomName(idLength)
		path := filepath.Join(filepath.Dir(s.path), id)
		claim, err := state.Open(path, os.O_EXCL)
		if errors.Is(err, fs.ErrExist) {
			continue
		}
		if err != nil {
			return err
		}
		markInUse(claim)
		err = system.RenameOnto(s.path, claim)
		if err != nil {
			os.Remove(path)
			return err
		}
		s.id, s.path = id, path
		return nil
	}
}

// fail stops saving. What a notice has already promised stays.
func (s *Saver) fail() {
	s.held, s.failed = nil, true
	if s.file != nil && s.id == "" {
		s.discard()
	}
}

func (s *Saver) discard() {
	s.file.Close()
	os.Remove(s.path)
	s.file = nil
}
