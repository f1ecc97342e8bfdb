package history

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/state"
)

const (
	cacheDir = "scans"
	cacheAge = 30 * 24 * time.Hour
)

// A cacheEntry is what one report made of one file.
type cacheEntry[T any] struct {
	Stamp  string `json:"stamp"` // the file and the binary that it holds for
	Counts T      `json:"counts"`
}

// Cached returns what compute makes of f, from an earlier call if neither f, rtk
// nor its settings have changed since. report names the computation, with whatever else its
// result depends on. T is stored as JSON, and must hold counts and names, never
// text or arguments. A result that comes with an error is not stored, and a
// cache that cannot be used costs only time. It is safe for concurrent use.
func Cached[T any](report string, f File, compute func() (T, error)) (T, error) {
	dir, binary := state.Dir(), binaryIdentity()
	if dir == "" || binary == "" || !config.Current().Tracking {
		return compute()
	}
	// The stamp is not in the name, so that a growing file keeps one entry.
	subject, version := f.Path, fmt.Sprint(f.Size, f.Modified.UnixNano())
	if b := f.Batch; b != nil && len(b.Sessions) > 0 {
		subject, version = f.Path+"\x00"+b.Sessions[0], fmt.Sprint(b.Stamp, b.First)
	}
	name := sha256.Sum256([]byte(report + "\x00" + subject))
	path := filepath.Join(dir, cacheDir, hex.EncodeToString(name[:16])+".json")
	settings := sha256.Sum256([]byte(config.Current().Fingerprint()))
	stamp := fmt.Sprintf("%s %d %s %x", version, f.Tail, binary, settings)

	var entry cacheEntry[T]
	data, err := os.ReadFile(path)
	if err == nil && json.Unmarshal(data, &entry) == nil && entry.Stamp == stamp {
		return entry.Counts, nil
	}
	counts, err := compute()
	if err != nil {
		return counts, err
	}
	if data, err := json.Marshal(cacheEntry[T]{stamp, counts}); err == nil {
		store(path, data)
	}
	return counts, nil
}

// store does not sync: an entry torn by a crash is no JSON, and is made again.
func store(path string, data []byte) {
	temporary := path + "." + state.RandomName(8) + ".tmp"
	if state.Append(temporary, data) != nil || os.Rename(temporary, path) != nil {
		os.Remove(temporary)
	}
}

// binaryIdentity changes with every build, which a version number does not.
var binaryIdentity = sync.OnceValue(func() string {
	self, _ := os.Executable()
	info, err := os.Stat(self)
	if err != nil {
		return ""
	}
	return fmt.Sprint(info.Size(), info.ModTime().UnixNano())
})

// PruneCache removes the entries that were written long ago.
func PruneCache() { state.Sweep(cacheDir, cacheAge) }
