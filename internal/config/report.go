package config

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A Report says what is in force, and why. Scripts read its JSON form, so keys
// may be added but not changed.
type Report struct {
	File     string    `json:"file"`
	Found    bool      `json:"found"`
	Faults   []string  `json:"faults"`
	Settings []Value   `json:"settings"`
	NoEffect []Ignored `json:"no_effect"`
	Unknown  []Ignored `json:"unknown"`
}

// A Value is a setting in force.
type Value struct {
	Key    string `json:"key"`
	Value  any    `json:"value"`
	Source string `json:"source"` // "default", a line of the file, or a variable
}

// Ignored is a key or variable that is set, to no effect.
type Ignored struct {
	Key    string `json:"key"`
	Source string `json:"source"`
	Why    string `json:"why"`
}

const (
	fromEnvironment = "environment"
	// variables are those that act elsewhere than on a setting.
	variables = "RTK_DISABLED RTK_DATA_DIR RTK_CLAUDE_DIR CLAUDE_CONFIG_DIR CODEX_HOME HERMES_HOME RTK_REWRITE_HOST " +
		"RTK_NO_TOML RTK_TOML_DEBUG RTK_TRUST_PROJECT_FILTERS"
)

// Report describes c.
func (c *Config) Report() Report {
	r := Report{File: c.Path, Found: c.Found}
	r.Faults, r.Settings, r.NoEffect, r.Unknown = []string{}, []Value{}, []Ignored{}, []Ignored{} // not null in JSON
	if c.Fault != nil {
		r.Faults = append(r.Faults, c.Fault.Error())
		return r
	}
	for _, fault := range c.variableFaults {
		r.Faults = append(r.Faults, fault.Error())
	}
	for _, s := range settings {
		r.Settings = append(r.Settings, c.value(s))
	}
	for _, e := range c.entries {
		key := Ignored{e.name, fmt.Sprint("line ", e.line), c.whyIgnored(e.name)}
		switch {
		case e.kind == unstable.Table:
		case key.Why != "":
			r.NoEffect = append(r.NoEffect, key)
		case settingOf(e.name) == nil:
			key.Why = "no such key" + suggestion(e.name)
			r.Unknown = append(r.Unknown, key)
		}
	}
	names := variables
	for _, row := range inert {
		names += " " + row.names
	}
	for name := range strings.FieldsSeq(names) {
		switch value, why := os.Getenv(name), whyVariableIgnored(name); {
		case value == "":
		case why != "":
			r.NoEffect = append(r.NoEffect, Ignored{name, fromEnvironment, why})
		default:
			r.Settings = append(r.Settings, Value{name, value, fromEnvironment})
		}
	}
	return r
}

// Recall returns the mode of saving output for recall.
func (c *Config) Recall() Value { return c.value(*settingOf(recallKey)) }

func (c *Config) value(s setting) Value {
	switch o := c.origins[s.name]; {
	case s.name == recallKey && !c.Tracking:
		return Value{s.name, recallIsOff, "tracking is off"}
	case s.name == trialKey && o.name != "" && !c.Tracking:
		return Value{s.name, s.get(c), "tracking is off"}
	case o.name == "":
		return Value{s.name, s.get(c), "default"}
	case o.line == 0:
		return Value{s.name, s.get(c), o.name}
	case o.name != s.name:
		return Value{s.name, s.get(c), fmt.Sprintf("line %d, %s", o.line, o.name)}
	default:
		return Value{s.name, s.get(c), fmt.Sprint("line ", o.line)}
	}
}

func (c *Config) whyIgnored(key string) string {
	s := settingOf(key)
	if s == nil {
		return whyInert(key)
	}
	switch winner := c.origins[s.name].name; {
	case !slices.Contains(c.keysOf(*s), key):
		return `it applies only to retriever.mode = "tee"`
	case winner != key && (key != "tee.enabled" || winner != "tee.mode"):
		return winner + " overrides it"
	}
	return ""
}

func whyVariableIgnored(name string) string {
	switch value := os.Getenv(name); {
	case name == "RTK_DISABLED" && value != "1":
		return "only 1 turns rtk off"
	case name == "RTK_REWRITE_HOST" && value != "openclaw":
		return "only openclaw changes anything"
	case name == "RTK_CLAUDE_DIR" && os.Getenv("CLAUDE_CONFIG_DIR") != "":
		return "CLAUDE_CONFIG_DIR overrides it"
	}
	return whyInert(name)
}

// suggestion finds the setting meant by a key that is in the wrong table, or is cut short.
func suggestion(key string) string {
	last := func(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }
	word := strings.ReplaceAll(strings.ToLower(last(key)), "-", "_")
	for _, s := range settings {
		if len(word) < 4 || !strings.HasPrefix(last(s.name), word) {
			continue
		}
		if !strings.Contains(s.name, ".") {
			return "; " + s.name + " goes above the first table"
		}
		return "; did you mean " + s.name + "?"
	}
	return ""
}
