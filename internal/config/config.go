package config

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rtk/rtk/compress"
	"github.com/rtk/rtk/internal/system"
)

// A Config is the settings in force.
type Config struct {
	Path  string
	Found bool
	// Fault is what is wrong with the file. The part that cannot be read may
	// exclude a command or forbid tracking, so until it is mended rtk changes
	// nothing and stores nothing.
	Fault error

	Level         compress.Level
	Trial         float64  // the share of calls that is held back; 0 if there is no trial
	Disabled      []string // the compressors that are turned off
	Tracking      bool     // without it nothing is stored
	HistoryDays   int
	RecallDays    int
	RecallEntries int  // 0 if there is no limit
	OutputInFiles bool // the agent collects stdout and stderr in a file each
	RecallBytes   int

	recallMode                 string
	exclude, include, prefixes patterns
	entries                    []entry
	origins                    map[string]origin // by setting
	variableFaults             []error

	settingsDir string // by which [Current] tells that the environment names another file
}

// An origin is the key or variable that gave a setting its value.
type origin struct {
	name string
	line int // 0 for a variable
}

// Path returns the place of the file, or "" if the environment names no home.
func Path() string { return InDir("config.toml") }

var current atomic.Pointer[Config]

// Current returns the settings in force. It reads a file only once.
func Current() *Config {
	c := current.Load()
	if dir := system.SettingsDir(); c == nil || c.settingsDir != dir {
		c = Load(Path())
		c.settingsDir = dir
		current.Store(c)
	}
	return c
}

func defaults(path string) *Config {
	return &Config{
		Path: path, Tracking: true, HistoryDays: 90, RecallDays: 7, RecallBytes: MaxRecallBytes, recallMode: "sqlite",
		origins: map[string]origin{},
	}
}

// Load reads the file at path, and the environment.
func Load(path string) *Config {
	c := defaults(path)
	data, err := ReadTOML(path)
	c.Found = data != nil
	if c.Found && err == nil {
		err = c.apply(withoutBOM(data))
	}
	if err != nil {
		c = defaults(path)
		c.Found, c.Fault, c.Tracking = true, err, false
		return c
	}
	if level := os.Getenv("RTK_LEVEL"); level != "" {
		if err := c.Level.UnmarshalText([]byte(level)); err != nil {
			c.Level = compress.Lossless
			c.variableFaults = append(c.variableFaults, fmt.Errorf("RTK_LEVEL: %w", err))
		}
		c.origins["level"] = origin{name: "RTK_LEVEL"}
	}
	c.settleTrial()
	if value := os.Getenv(outputInFilesVariable); value == "0" || value == "1" {
		c.OutputInFiles, c.origins[outputInFilesKey] = value == "1", origin{name: outputInFilesVariable}
	}
	for _, name := range []string{"RTK_TEE", "RTK_RECALL"} {
		if os.Getenv(name) == "0" {
			c.recallMode, c.origins[recallKey] = recallIsOff, origin{name: name}
		}
	}
	return c
}

// Saves reports whether output may be saved for recall. If not, nothing is cut.
func (c *Config) Saves() bool { return c.Tracking && c.recallMode != recallIsOff }

// Fingerprint changes with the settings that decide what becomes of an output.
func (c *Config) Fingerprint() string {
	return fmt.Sprintf("%s %t %q %q %q %q",
		c.Level, c.Saves(), c.exclude.texts(), c.include.texts(), c.prefixes.texts(), c.Disabled)
}

func (c *Config) apply(data []byte) (err error) {
	c.entries, err = parse(c.Path, data)
	if err != nil {
		return err
	}
	for _, s := range settings {
		for _, name := range c.keysOf(s) {
			at := slices.IndexFunc(c.entries, func(e entry) bool { return e.name == name })
			if at < 0 {
				continue
			}
			e := c.entries[at]
			if err := s.set(c, e); err != nil {
				return &Error{c.Path, e.line, fmt.Errorf("%s %w", name, err)}
			}
			c.origins[s.name] = origin{name, e.line}
			// tee.enabled = true leaves the choice to tee.mode.
			if name != "tee.enabled" || c.recallMode == recallIsOff {
				break
			}
		}
	}
	for _, e := range c.entries {
		// `tracking = false` surely means something, but not one thing.
		if e.kind != unstable.Table && slices.Contains([]string{"hooks", "tracking", "retriever", "tee"}, e.name) {
			return &Error{c.Path, e.line, fmt.Errorf("%s must be a table, as in [%[1]s]", e.name)}
		}
	}
	return nil
}

// keysOf returns the keys that may set s, the strongest first.
func (c *Config) keysOf(s setting) []string {
	keys := append([]string{s.name}, strings.Fields(s.older)...)
	if len(keys) > 1 && strings.HasPrefix(keys[1], "retriever.tee_") {
		if c.recallMode != "tee" {
			return slices.Delete(keys, 1, 2)
		}
		keys[0], keys[1] = keys[1], keys[0]
	}
	return keys
}
