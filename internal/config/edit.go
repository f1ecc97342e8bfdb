package config

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Template is a new config file. Its keys are comments, so that defaults can still change.
const Template = `# rtk's settings. "rtk config" shows what is in force.

# What may be cut: "lossless" (nothing), "default" or "tight".
# level = "default"

# The share of calls to leave untouched, so that "rtk gain --trial" can compare.
# trial = 0.2

# Compressors that are never used.
# disabled_compressors = ["diff"]

[hooks]
# An entry is a command's first words or, after ^, a regular expression.
# exclude_commands = ["git push", "^curl .*internal"]
# include_commands = ["./pack.sh"]
# transparent_prefixes = ["direnv exec ."]
# For an agent that collects output in files, with a hook of your own.
# output_in_files = true

[tracking]
# With false, nothing is stored, and so nothing is cut.
# enabled = true
# history_days = 90

[retriever]
# With "disabled", no output is saved, and so nothing is cut.
# mode = "sqlite"
# retention_days = 7
# max_entries = 200
# max_entry_bytes = 10485760
`

// WithRecall returns the text of a config file with retriever.mode set, and all else as it was.
func WithRecall(path string, file []byte, mode string) ([]byte, error) {
	data := withoutBOM(file)
	entries, err := parse(path, data)
	if err != nil {
		return nil, err
	}
	newline := "\n"
	if bytes.Contains(data, []byte("\r\n")) {
		newline = "\r\n"
	}
	value := strconv.Quote(mode)
	from, to, text := len(data), len(data), newline+"[retriever]"+newline+"mode = "+value+newline
	key := slices.IndexFunc(entries, func(e entry) bool { return e.name == RecallKey })
	table := slices.IndexFunc(entries, func(e entry) bool { return e.name == "retriever" && e.kind == unstable.Table })
	if key >= 0 {
		from = int(entries[key].raw.Offset)
		to, text = from+int(entries[key].raw.Length), value
	} else if table >= 0 {
		if end := bytes.IndexAny(data[entries[table].raw.Offset:], "\r\n"); end >= 0 {
			from = int(entries[table].raw.Offset) + end
		}
		to, text = from, newline+"mode = "+value
	}
	edited := slices.Concat(file[:len(file)-len(data)], data[:from], []byte(text), data[to:])
	if DecodeTOML(path, edited, new(map[string]any)) != nil {
		return nil, &Error{path, 0, fmt.Errorf("its form allows no safe edit; set %s = %s by hand", RecallKey, value)}
	}
	return edited, nil
}
