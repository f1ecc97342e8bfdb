package ops

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/table"
)

const (
	// A row past psLongRow bytes keeps only its start and its end.
	psLongRow, psRowStart, psRowEnd = 600, 280, 80
	// psMostFields is how many fields may stand before the command.
	psMostFields = 14
)

type psRows struct {
	alone      bool // a row needs no more than a process ID to be known
	keepIndent bool // indentation shows the tree
	keepWhole  bool // the processes were named, so their commands are what was asked for
}

func startPs(c engine.Call) engine.Compressor {
	bsdForest := len(c.Args) > 0 && !strings.HasPrefix(c.Args[0], "-") && strings.Contains(c.Args[0], "f")
	return psRows{
		alone:      c.Alone,
		keepIndent: c.Name == "ps" && (bsdForest || c.HasFlag("--forest", "-H")),
		keepWhole:  c.HasFlag("-p", "--pid", "-q"),
	}
}

// isLongPsRow finds ps behind ssh or in a script, where it is worth finding.
func isLongPsRow(text string) bool { return len(text) > psLongRow && isPsRow(text) }

// isPsRow reports a process ID, perhaps after a user, and then a time.
func isPsRow(text string) bool {
	start := text[:min(len(text), 120)]
	fields := strings.Fields(start)
	if len(fields) < 3 || strings.Contains(start, "\t") || !strings.Contains(start, "  ") {
		return false
	}
	if !scan.IsNumber(fields[0]) && (!scan.IsNumber(fields[1]) || strings.Trim(fields[2], "0123456789.") != "") {
		return false
	}
	return slices.ContainsFunc(fields[1:], func(field string) bool {
		hasColon := strings.Index(field, ":") > 0
		return hasColon && strings.Trim(field, "0123456789:.-") == "" && scan.IsDigit(field[len(field)-1])
	})
}

func (p psRows) Fold(lines []string, out *engine.Sink) {
	for _, text := range lines {
		isHeader := strings.Contains(" "+text[:min(len(text), 60)], " PID ") && text == strings.ToUpper(text)
		startsWithID := p.alone && scan.LeadingDigits(scan.Unindent(text)) > 0
		if !isHeader && !startsWithID && !isPsRow(text) {
			out.Pass(text)
			continue
		}
		if !p.keepIndent {
			text = table.SqueezeFields(text, func(fields int, rest string) bool {
				isCommand := len(rest) > 1 && rest[1] != ' ' && strings.IndexByte(`/-['"`, rest[0]) >= 0
				return isCommand || fields >= psMostFields
			})
		}
		if len(text) > psLongRow && !p.keepWhole {
			from, to := scan.RuneStart(text, psRowStart), scan.RuneStart(text, len(text)-psRowEnd)
			if out.Cut(utf8.RuneCountInString(text[from:to]), "characters of long command lines") {
				text = text[:from] + " [middle cut] " + text[to:]
			}
		}
		out.Quote(text)
	}
}
