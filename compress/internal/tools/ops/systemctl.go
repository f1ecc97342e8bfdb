package ops

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/table"
)

var (
	unitsHeader = scan.Lazy(`^ *UNIT (?:FILE +STATE| *LOAD +ACTIVE +SUB)[A-Z ]*$`)
	// unitRow matches a unit's name, perhaps after the mark of one that failed, and then its state.
	unitRow = scan.Lazy(`^(?:[ ●*] )?\S+\.[a-z]+ +[a-z]`)
)

func startSystemctl(c engine.Call) engine.Compressor {
	units := &table.Tight{IsHeader: isUnitsHeader, IsRow: unitRow.Matches, Names: []string{
		"UNIT FILE", "VENDOR PRESET",
	}}
	return engine.Records(units.Take, takeUnitsLegend)(c)
}

func isUnitsHeader(text string) bool {
	return scan.HasAnyPrefix(text, "UNIT ", "  UNIT ") && unitsHeader.Matches(text)
}

// takeUnitsLegend drops the lines that explain the columns below every list.
func takeUnitsLegend(lines []string, _ *engine.Sink) int {
	n := scan.RunLength(lines, scan.StartsWith(
		"LOAD   = Reflects whether the unit definition was properly loaded.",
		"ACTIVE = The high-level unit activation state, ",
		"SUB    = The low-level unit activation state, ",
		"JOB    = Pending job for the unit."))
	if n > 0 && n < len(lines) && lines[n] == "" {
		n++
	}
	return n
}
