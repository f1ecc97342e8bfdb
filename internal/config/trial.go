package config

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/rtk/rtk/compress"
)

const (
	// DisabledKey turns compressors off by name.
	DisabledKey = "disabled_compressors"

	trialKey      = "trial"
	trialVariable = "RTK_TRIAL"
)

var errShare = errors.New("must be a number from 0 to 1, such as 0.2 for one call in five")

func parseShare(text string) (float64, error) {
	share, err := strconv.ParseFloat(text, 64)
	inRange := share >= 0 && share <= 1 // which NaN is not
	if err != nil || !inRange {
		return 0, errShare
	}
	return share, nil
}

func setTrial(c *Config, e entry) (err error) {
	if e.kind != unstable.Float && e.kind != unstable.Integer {
		return fmt.Errorf("%w, without quotes", errShare)
	}
	c.Trial, err = parseShare(e.text)
	return err
}

// settleTrial lets the variable override the file. With a bad one there is no trial.
func (c *Config) settleTrial() {
	if text := os.Getenv(trialVariable); text != "" {
		share, err := parseShare(text)
		if err != nil {
			c.variableFaults = append(c.variableFaults, fmt.Errorf("%s is %q, but %w", trialVariable, text, err))
		}
		c.Trial, c.origins[trialKey] = share, origin{name: trialVariable}
	}
	if !c.Tracking { // nothing could be learnt from the calls that were held back
		c.Trial = 0
	}
}

func setDisabled(c *Config, e entry) error {
	if e.kind != unstable.Array {
		return errors.New(`must be a list of strings, as in ["diff"]`)
	}
	known := slices.Sorted(slices.Values(compress.Tools()))
	for _, name := range e.list {
		if !slices.Contains(known, name) {
			return fmt.Errorf("has %q, which is no compressor; the names are %s", name, strings.Join(known, ", "))
		}
	}
	c.Disabled = e.list
	return nil
}
