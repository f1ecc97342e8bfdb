package compress

import (
	"slices"
	"strings"
)

// kubectlFormat returns the value of -o, which is often attached, as in -oyaml.
func kubectlFormat(c call) string {
	for _, arg := range c.Args {
		if len(arg) > 2 && strings.HasPrefix(arg, "-o") {
			return strings.TrimPrefix(arg[2:], "=")
		}
	}
	return c.flagValue("-o", "--output")
}

func kubectlMachine(c call) bool {
	format := kubectlFormat(c)
	return c.hasFlag("--raw", "--template") || format != "" && format != "wide" && !strings.HasPrefix(format, "custom-columns")
}

func startKubectlGet(c call) compressor {
	switch format := kubectlFormat(c); {
	case format == "yaml" || format == "json":
		return kubectlObject{verbatim: format == "yaml" && c.alone}
	case kubectlMachine(c):
		return nil
	}
	return &paddedTables{headless: c.alone}
}

const kubectlLastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// A kubectlObject cuts the copy of its manifest that an applied object carries.
type kubectlObject struct {
	verbatim bool // the rest may hold the text of files, as a ConfigMap does
}

func (k kubectlObject) fold(lines []string, out *sink) {
	keep := out.pass
	if k.verbatim {
		keep = out.quote
	}
	cut := func(manifest string) bool {
		// In a few lines picked by grep, the copy may be what was looked for.
		return len(manifest) > 200 && len(lines) > 10 && out.cut(1, "last-applied-configuration values")
	}
	for i := 0; i < len(lines); i++ {
		text := lines[i]
		indent, field := text[:indentOf(text)], text[indentOf(text):]
		switch {
		case field == kubectlLastApplied+": |" && i+1 < len(lines) && strings.HasPrefix(lines[i+1], indent+`  {"`) && cut(lines[i+1]):
			text = indent + kubectlLastApplied + ": (cut)"
			i++
		case strings.HasPrefix(field, `"`+kubectlLastApplied+`": "{`) && cut(field):
			text = indent + `"` + kubectlLastApplied + `": "(cut)` + field[strings.LastIndexByte(field, '"'):]
		}
		keep(text)
	}
}

// A kubectlDescription takes the padding out of kubectl describe.
type kubectlDescription struct {
	inData bool // in a ConfigMap's files, which stay as they are
}

func startKubectlDescribe(c call) compressor {
	ofConfigMap := slices.ContainsFunc(c.Args, func(arg string) bool {
		return arg == "cm" || hasAnyPrefix(arg, "cm/", "configmap")
	})
	return &kubectlDescription{inData: ofConfigMap && c.Fragment && c.alone}
}

func (k *kubectlDescription) fold(lines []string, out *sink) {
	foldRecords(lines, out, k.takeData, takeKubectlList, takeKubectlField)
}

func (k *kubectlDescription) takeData(lines []string, out *sink) int {
	k.inData = lines[0] == "Data" || k.inData && !strings.HasPrefix(lines[0], "Events:")
	if !k.inData {
		return 0
	}
	out.quote(lines[0])
	return 1
}

// takeKubectlList folds a table whose header is underlined, such as the events.
func takeKubectlList(lines []string, out *sink) int {
	if len(lines) < 3 || !strings.HasPrefix(lines[1], "  --") || strings.Trim(lines[1], " -") != "" {
		return 0
	}
	rows := alignedRows(lines, cellStarts(lines[0]))
	n := len(rows)
	if n < 3 || n < len(lines) && len(cellStarts(lines[n])) > 2 {
		return 0
	}
	for _, text := range joinCells(slices.Delete(rows, 1, 2)) {
		if strings.HasPrefix(text, "Warning ") {
			out.alert("  " + text)
		} else {
			out.put("  " + text)
		}
	}
	return n
}

// takeKubectlField folds a field of kubectl's own. A variable is left alone,
// since a space at the start of its value may be the fault.
func takeKubectlField(lines []string, out *sink) int {
	text := lines[0]
	name, value, padded := strings.Cut(text, ":  ")
	key := name[indentOf(name):]
	if !padded || len(key) < 2 || len(key) > 32 || key[0] < 'A' || key[0] > 'Z' || strings.ContainsAny(key, `_:"=`) ||
		key == strings.ToUpper(key) && key != "IP" {
		return 0
	}
	value = strings.TrimLeft(value, " ")
	if _, id, _ := strings.Cut(value, "://"); key == "Container ID" && len(id) == 64 {
		value = value[:len(value)-len(id)+13] // as crictl shows it
	}
	out.pass(strings.TrimRight(name+": "+value, " "))
	return 1
}
