package discover

import (
	"cmp"
	"math"
	"slices"

	"github.com/rtk/rtk/internal/tokens"
)

// Scripts read these, and Totals and Agent, so keys may be added but not changed.
type (
	reportJSON struct {
		Totals
		SinceDays        int               `json:"since_days"`
		Encoding         string            `json:"encoding"`
		DisabledCount    int64             `json:"rtk_disabled_count"`
		DisabledExamples []string          `json:"rtk_disabled_examples"`
		Agents           map[string]Agent  `json:"agent_status"`
		Supported        []supportedJSON   `json:"supported"`
		Unsupported      []unsupportedJSON `json:"unsupported"`
	}
	supportedJSON struct {
		Command    string  `json:"command"`
		Count      int64   `json:"count"`
		Equivalent string  `json:"rtk_equivalent"`
		Category   string  `json:"category"`
		Tokens     int64   `json:"tokens"`
		Saved      int64   `json:"estimated_savings_tokens"`
		Percent    float64 `json:"estimated_savings_pct"`
		Status     string  `json:"rtk_status"`
	}
	unsupportedJSON struct {
		Command string `json:"base_command"`
		Count   int64  `json:"count"`
		Example string `json:"example"`
		Tokens  int64  `json:"tokens"`
		Read    bool   `json:"file_read"`
	}
)

// JSON returns the value that `rtk discover --json` prints.
func (r Report) JSON(sinceDays int) any {
	j := reportJSON{
		Totals: r.Totals, SinceDays: sinceDays, Encoding: tokens.Encoding,
		DisabledExamples: []string{}, Agents: map[string]Agent{},
		Supported: []supportedJSON{}, Unsupported: []unsupportedJSON{},
	}
	for _, a := range r.Agents {
		a.Errors = append([]string{}, a.Errors...) // not null in JSON
		j.Agents[a.Name] = a
	}
	for _, c := range slices.Concat(r.Missed, r.Costlier) {
		j.Supported = append(j.Supported, supportedJSON{
			c.Command, c.Calls, "rtk " + c.Command, cmp.Or(c.Compressor, "other"),
			c.Before, c.Saved, Percent(c.Saved, c.Before), "Existing",
		})
	}
	for _, c := range r.Uncovered {
		j.Unsupported = append(j.Unsupported, unsupportedJSON{c.Command, c.Calls, c.Command, c.Before, c.Read})
	}
	for _, c := range r.Disabled {
		j.DisabledCount += c.Calls
		j.DisabledExamples = append(j.DisabledExamples, c.Command)
	}
	return j
}

// Percent returns part as a percentage of whole, to one decimal, or 0 of nothing.
func Percent(part, whole int64) float64 {
	if whole == 0 {
		return 0
	}
	return math.Round(1000*float64(part)/float64(whole)) / 10
}
