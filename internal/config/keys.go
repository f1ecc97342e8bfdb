package config

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// A setting is a key that has an effect.
type setting struct {
	name string
	// older are the keys that set it too. Each gives way to those before it.
	older string
	set   func(c *Config, e entry) error
	get   func(c *Config) any
}

var settings = []setting{
	{"level", "", setLevel, func(c *Config) any { return c.Level.String() }},
	{trialKey, "", setTrial, func(c *Config) any { return c.Trial }},
	{DisabledKey, "", setDisabled, func(c *Config) any { return append([]string{}, c.Disabled...) }},
	{
		"hooks.exclude_commands", "",
		func(c *Config, e entry) (err error) { c.exclude, err = e.patterns(); return err },
		func(c *Config) any { return c.exclude.texts() },
	},
	{
		"hooks.include_commands", "",
		func(c *Config, e entry) (err error) { c.include, err = e.patterns(); return err },
		func(c *Config) any { return c.include.texts() },
	},
	{"hooks.transparent_prefixes", "", setPrefixes, func(c *Config) any { return c.prefixes.texts() }},
	{
		outputInFilesKey, "",
		func(c *Config, e entry) (err error) { c.OutputInFiles, err = e.boolean(); return err },
		func(c *Config) any { return c.OutputInFiles },
	},
	{
		"tracking.enabled", "",
		func(c *Config, e entry) (err error) { c.Tracking, err = e.boolean(); return err },
		func(c *Config) any { return c.Tracking },
	},
	{
		"tracking.history_days", "",
		func(c *Config, e entry) error { return e.limit(&c.HistoryDays, maxDays) },
		func(c *Config) any { return c.HistoryDays },
	},
	{recallKey, "tee.enabled tee.mode", setRecall, func(c *Config) any { return c.recallMode }},
	{
		"retriever.retention_days", "",
		func(c *Config, e entry) error { return e.limit(&c.RecallDays, maxDays) },
		func(c *Config) any { return c.RecallDays },
	},
	{
		"retriever.max_entries", "retriever.tee_max_files tee.max_files",
		func(c *Config, e entry) error { return e.limit(&c.RecallEntries, 1<<30) },
		func(c *Config) any { return c.RecallEntries },
	},
	{
		"retriever.max_entry_bytes", "retriever.tee_max_file_size tee.max_file_size",
		func(c *Config, e entry) error { return e.limit(&c.RecallBytes, MaxRecallBytes) },
		func(c *Config) any { return c.RecallBytes },
	},
}

const (
	// recallKey turns the saving of cut output on and off.
	recallKey = "retriever.mode"
	// MaxRecallBytes is the size of the largest output that is saved. It is below
	// the store's total, so that pruning spares the newest.
	MaxRecallBytes = 500 << 20

	outputInFilesKey      = "hooks.output_in_files"
	outputInFilesVariable = "RTK_OUTPUT_IN_FILES"

	maxDays     = 36500
	recallIsOff = "disabled"
)

func settingOf(key string) *setting {
	for _, s := range settings {
		if s.name == key || slices.Contains(strings.Fields(s.older), key) {
			return &s
		}
	}
	return nil
}

// inert lists the keys and variables of rtk-ai/rtk that have no effect, and why.
var inert = []struct{ names, why string }{
	{"hooks.suppress_hook_warning RTK_SUPPRESS_HOOK_WARNING", "no warning is ever added to output"},
	{"hooks.wrap_fish_scripts", "fish scripts are never rewritten"},
	{
		"tracking.database_path retriever.database_path retriever.tee_directory tee.directory " +
			"RTK_DB_PATH RTK_RECALL_DB RTK_TEE_DIR",
		"all data is in one folder; RTK_DATA_DIR moves it",
	},
	{"retriever.compression", "output is saved as it was printed"},
	{"retriever.tee_on_success", "output is saved when it is cut, whatever the status"},
	{
		"limits.grep_max_results limits.grep_max_per_file limits.status_max_files " +
			"limits.status_max_untracked limits.passthrough_max_chars",
		"output is cut by its size alone; level sets that",
	},
	{"filters.ignore_dirs filters.ignore_files", "no file is left out by its name"},
	{"display.colors display.emoji display.max_width", "reports fit 80 columns, without emoji; NO_COLOR ends colour"},
	{"awareness.level", "the agent is given no instructions"},
	{
		"telemetry.enabled telemetry.consent_given telemetry.consent_date RTK_TELEMETRY_DISABLED",
		"rtk never uses the network",
	},
	{"RTK_HOOK_AUDIT RTK_AUDIT_DIR", "rtk always counts hook calls; `rtk doctor` shows them"},
}

func whyInert(key string) string {
	for _, row := range inert {
		if slices.Contains(strings.Fields(row.names), key) {
			return row.why
		}
	}
	return ""
}

func setLevel(c *Config, e entry) error {
	if e.kind != unstable.String || c.Level.UnmarshalText([]byte(e.text)) != nil {
		return errors.New(`must be "lossless", "default" or "tight"`)
	}
	return nil
}

func setPrefixes(c *Config, e entry) (err error) {
	c.prefixes, err = e.patterns()
	if slices.ContainsFunc(c.prefixes, func(p pattern) bool { return p.re != nil }) {
		return errors.New("takes words, not regular expressions")
	}
	return err
}

func setRecall(c *Config, e entry) (err error) {
	var on bool
	switch e.name {
	case recallKey:
		c.recallMode = e.text
		return e.oneOf("sqlite", "tee", recallIsOff)
	case "tee.enabled":
		on, err = e.boolean()
	default:
		on, err = e.text != "never", e.oneOf("failures", "always", "never")
	}
	if !on {
		c.recallMode = recallIsOff
	}
	return err
}

func (e entry) oneOf(a, b, c string) error {
	if e.kind != unstable.String || !slices.Contains([]string{a, b, c}, e.text) {
		return fmt.Errorf("must be %q, %q or %q", a, b, c)
	}
	return nil
}

func (e entry) boolean() (bool, error) {
	if e.kind != unstable.Bool {
		return false, errors.New("must be true or false, without quotes")
	}
	return e.text == "true", nil
}

// limit sets n, up to most. A limit of 0 leaves the default.
func (e entry) limit(n *int, most int64) error {
	value, err := strconv.ParseInt(e.text, 0, 64)
	if e.kind != unstable.Integer || err != nil || value < 0 {
		return errors.New("must be a whole number from 0 up, without quotes")
	}
	if value > 0 {
		*n = int(min(value, most))
	}
	return nil
}
