package ops

import (
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/table"
)

// kubectlFormat returns the value of -o, which is often attached, as in -oyaml.
func kubectlFormat(c engine.Call) string {
	for _, arg := range c.Args {
		if len(arg) > 2 && strings.HasPrefix(arg, "-o") {
			return strings.TrimPrefix(arg[2:], "=")
		}
	}
	return c.FlagValue("-o", "--output")
}

func kubectlMachine(c engine.Call) bool {
	format := kubectlFormat(c)
	isTable := format == "" || format == "wide" || strings.HasPrefix(format, "custom-columns")
	return !isTable || c.HasFlag("--raw", "--template")
}

func startKubectlGet(c engine.Call) engine.Compressor {
	switch format := kubectlFormat(c); {
	case format == "yaml" || format == "json":
		return kubectlObject{verbatim: format == "yaml" && c.Alone}
	case kubectlMachine(c):
		return nil
	}
	return &table.Padded{Headless: c.Alone}
}

const kubectlLastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// A kubectlObject cuts the copy of its manifest that an applied object carries.
type kubectlObject struct {
	verbatim bool // the rest may hold the text of files, as a ConfigMap does
}

func (k kubectlObject) Fold(lines []string, out *engine.Sink) {
	keep := out.Pass
	if k.verbatim {
		keep = out.Quote
	}
	cut := func(manifest string) bool {
		// In a few lines picked by grep, the copy may be what was looked for.
		return len(manifest) > 200 && len(lines) > 10 && out.Cut(1, "last-applied-configuration values")
	}
	for i := 0; i < len(lines); i++ {
		text := lines[i]
		indent, field := text[:scan.IndentOf(text)], scan.Unindent(text)
		next := scan.At(lines, i+1)
		switch {
		case field == kubectlLastApplied+": |" && strings.HasPrefix(next, indent+`  {"`) && cut(next):
			keep(text)
			text = indent + "  [value cut]"
			i++
		case strings.HasPrefix(field, `"`+kubectlLastApplied+`": "{`) && cut(field):
			text = indent + `"` + kubectlLastApplied + `": "[value cut]` + field[strings.LastIndexByte(field, '"'):]
		}
		keep(text)
	}
}

// A kubectlDescription takes the padding out of kubectl describe.
type kubectlDescription struct {
	inData bool // in a ConfigMap's files, which stay as they are
}

func startKubectlDescribe(c engine.Call) engine.Compressor {
	ofConfigMap := slices.ContainsFunc(c.Args, func(arg string) bool {
		return arg == "cm" || scan.HasAnyPrefix(arg, "cm/", "configmap")
	})
	return &kubectlDescription{inData: ofConfigMap && c.Fragment && c.Alone}
}

func (k *kubectlDescription) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, k.takeData, takeKubectlList, takeKubectlField)
}

func (k *kubectlDescription) takeData(lines []string, out *engine.Sink) int {
	k.inData = lines[0] == "Data" || k.inData && !strings.HasPrefix(lines[0], "Events:")
	if !k.inData {
		return 0
	}
	out.Quote(lines[0])
	return 1
}

// takeKubectlList folds a table whose header is underlined, such as the events.
func takeKubectlList(lines []string, out *engine.Sink) int {
	if len(lines) < 3 || !strings.HasPrefix(lines[1], "  --") || strings.Trim(lines[1], " -") != "" {
		return 0
	}
	rows := table.AlignedRows(lines, table.CellStarts(lines[0]))
	n := len(rows)
	if n < 3 || n < len(lines) && len(table.CellStarts(lines[n])) > 2 {
		return 0
	}
	for _, text := range table.JoinCells(slices.Delete(rows, 1, 2)) {
		if strings.HasPrefix(text, "Warning ") {
			out.Alert("  " + text)
		} else {
			out.Put("  " + text)
		}
	}
	return n
}

// takeKubectlField folds a field of kubectl's own. A variable is left alone,
// since a space at the start of its value may be the fault.
func takeKubectlField(lines []string, out *engine.Sink) int {
	text := lines[0]
	name, value, padded := strings.Cut(text, ":  ")
	key := scan.Unindent(name)
	isTitle := padded && len(key) >= 2 && len(key) <= 32 && key[0] >= 'A' && key[0] <= 'Z'
	isVariable := strings.ContainsAny(key, `_:"=`) || key == strings.ToUpper(key) && key != "IP"
	if !isTitle || isVariable {
		return 0
	}
	value = strings.TrimLeft(value, " ")
	out.Pass(strings.TrimRight(name+": "+value, " "))
	return 1
}
