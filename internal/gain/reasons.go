package gain

import (
	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/meter"
)

const (
	leftAloneRows    = 40
	leftAloneColumns = "command,reason,compressor,count"
)

// leftAlone counts one command's calls that were left alone for one reason.
type leftAlone struct {
	Command    string        `json:"command"`
	Reason     decide.Reason `json:"reason"`
	Compressor string        `json:"compressor,omitempty"` // of a fault
	Count      int64         `json:"count"`
}

func (l leftAlone) cells() []any { return []any{l.Command, string(l.Reason), l.Compressor, l.Count} }

// FaultyCompressor tells faults apart by their compressor, and gives every other cause the same key.
func FaultyCompressor(c meter.Cause) (key meter.Key) {
	if decide.Reason(c.Reason) == decide.Fault {
		key.Compressor = c.Compressor
	}
	return key
}

func leftAloneByCommand(m meter.Report) []leftAlone {
	byCommand := func(c meter.Cause) meter.Key {
		key := FaultyCompressor(c)
		key.Command = c.Command
		return key
	}
	list := []leftAlone{}
	for _, row := range m.Reasons(byCommand) {
		list = append(list, leftAlone{row.Command, decide.Reason(row.Reason), row.Compressor, row.Calls})
	}
	return list
}

func leftAloneText(list []leftAlone) string {
	t := table{header: []string{"Left alone", "Reason", "Count"}, names: 2, more: len(list) - leftAloneRows}
	for _, l := range list[:min(leftAloneRows, len(list))] {
		t.add(l.Command, l.Reason.Words(), l.Count)
	}
	return t.String()
}
