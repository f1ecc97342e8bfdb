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

# How much of a long output may be cut: "lossless" (nothing), "default" or "tight".
# level = "default"

# The share of calls to leave untouched, so that "rtk gain --trial" can compare.
# trial = 0.2

# Compressors, which are rtk's rules for one kind of output, that are never used.
# disabled_compressors = ["diff"]

[hooks]
# In these three lists, an entry is a command's first words. In the first two,
# one that starts with ^ is a regular expression.
# Commands whose output is never changed:
# exclude_commands = ["git push", "^curl .*internal"]
# Commands whose output is shortened although rtk does not know them:
# include_commands = ["./pack.sh"]
# Commands that only start another, which rtk then goes by:
# transparent_prefixes = ["direnv exec ."]
# Output that goes to a file is left whole, unless this says that your agent
# collects all output in files. Only a hook of your own needs it.
# output_in_files = true

[tracking]
# Counting calls, for "rtk gain". With false, nothing is stored, and so nothing is cut.
# enabled = true
# For how many days each call is kept.
# history_days = 90

[retriever]
# Saving output that is cut, for "rtk recall". "sqlite" and "tee" both turn it on.
# With "disabled", no output is saved, and so nothing is cut.
# mode = "sqlite"
# For how many days it is kept, how many outputs, and the bytes of the largest.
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
	key := slices.IndexFunc(entries, func(e entry) bool { return e.name == recallKey })
	table := slices.IndexFunc(entries, func(e entry) bool { return e.name == "retriever" && e.kind == unstable.Table })
	switch {
	case key >= 0:
		from = int(entries[key].raw.Offset)
		to, text = from+int(entries[key].raw.Length), value
	case table >= 0:
		if end := bytes.IndexAny(data[entries[table].raw.Offset:], "\r\n"); end >= 0 {
			from = int(entries[table].raw.Offset) + end
		}
		to, text = from, newline+"mode = "+value
	}
	edited := slices.Concat(file[:len(file)-len(data)], data[:from], []byte(text), data[to:])
	if DecodeTOML(path, edited, new(map[string]any)) != nil {
		return nil, &Error{path, 0, fmt.Errorf("its form allows no safe edit; set %s = %s by hand", recallKey, value)}
	}
	return edited, nil
}
