package rust

import (
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/tally"
)

const (
	// cargoVerbWidth is the column to which Cargo aligns the end of a verb.
	cargoVerbWidth = 12
	maxNamedCrates = 8
)

// splitCargoStatus splits a line such as "   Compiling serde v1.0.0".
func splitCargoStatus(text string) (verb, rest string) {
	if len(text) <= cargoVerbWidth+1 || text[0] != ' ' || text[cargoVerbWidth] != ' ' {
		return "", ""
	}
	verb = strings.TrimLeft(text[:cargoVerbWidth], " ")
	if len(verb) < 2 || verb[0] < 'A' || verb[0] > 'Z' || verb[1] < 'a' || strings.Contains(verb, " ") {
		return "", ""
	}
	return verb, text[cargoVerbWidth+1:]
}

// splitCrate splits "name v1.2.3" from what follows it.
func splitCrate(text string) (name, version, rest string) {
	name, rest, _ = strings.Cut(text, " ")
	version, rest, _ = strings.Cut(rest, " ")
	if len(version) < 2 || version[0] != 'v' || !scan.IsDigit(version[1]) {
		return "", "", ""
	}
	return name, version, rest
}

func isCrateStep(verb, rest string) bool {
	switch verb {
	case "Compiling", "Checking", "Documenting", "Downloaded", "Fresh":
		name, _, source := splitCrate(rest)
		return name != "" && (source == "" || scan.HasEnds(source, "(", ")"))
	}
	return false
}

// cargoProgress counts the crates that went through each step.
type cargoProgress []crateStep

type crateStep struct {
	verb   string
	local  []string // the workspace's own crates
	others int
	latest string // of the others, with its version
}

func (p *cargoProgress) count(text string) bool {
	verb, rest := splitCargoStatus(text)
	if !isCrateStep(verb, rest) {
		return false
	}
	i := slices.IndexFunc(*p, func(s crateStep) bool { return s.verb == verb })
	if i < 0 {
		i = len(*p)
		*p = append(*p, crateStep{verb: strings.Clone(verb)})
	}
	step := &(*p)[i]
	name, version, source := splitCrate(rest)
	isLocal := strings.HasPrefix(source, "(/") || strings.Contains(source, `:\`)
	if isLocal && len(step.local) < maxNamedCrates {
		step.local = append(step.local, strings.Clone(name))
	} else {
		step.others++
		step.latest = name + " " + version
	}
	return true
}

func (p *cargoProgress) report(out *engine.Sink) {
	for _, step := range *p {
		text := strings.Join(step.local, ", ")
		switch {
		case step.others == 0:
		case step.others == 1:
			text = strings.Join(append(step.local, step.latest), ", ")
		case text == "":
			text = "[" + strconv.Itoa(step.others) + " crates, the last " + step.latest + "]"
		default:
			text += " [and " + strconv.Itoa(step.others) + " other crates]"
		}
		out.Put(step.verb + " " + text)
	}
	*p = nil
}

// endsCargoProgress tells Cargo's next words from those of a parallel task.
func endsCargoProgress(text string) bool {
	verb, _ := splitCargoStatus(text)
	isStatus := verb != "" && !isCargoWait(text)
	return isStatus || scan.HasAnyPrefix(text, "error", "warning", "running ") || strings.Contains(text, ".rs:")
}

// isCargoWait reports a line that matters only while nothing follows it.
func isCargoWait(text string) bool {
	switch verb, rest := splitCargoStatus(text); verb {
	case "Blocking":
		return strings.HasPrefix(rest, "waiting for file lock on ")
	case "Updating":
		return strings.HasSuffix(rest, " index")
	case "Downloading":
		return rest == "crates ..."
	}
	return false
}

func takeCargoStatus(lines []string, out *engine.Sink) int {
	verb, rest := splitCargoStatus(lines[0])
	switch {
	case isCargoWait(lines[0]):
		if next, _ := splitCargoStatus(scan.At(lines, 1)); next != "" {
			return 1
		}
	case verb == "Finished":
		profile, _, _ := strings.Cut(rest, " ")
		if _, took, ok := strings.Cut(rest, "] target(s) in "); ok {
			out.Put("Finished " + profile + " in " + took)
			return 1
		}
	case verb == "Adding" || verb == "Updating" || verb == "Removing" || verb == "Downgrading":
		return takeLockChanges(verb, lines, out)
	}
	return 0
}

// takeLockChanges says the verb once for the crates that it applies to.
func takeLockChanges(verb string, lines []string, out *engine.Sink) int {
	changes := scan.ParseRun(lines, func(text string) (string, bool) {
		own, change := splitCargoStatus(text)
		name, _, _ := splitCrate(change)
		return change, own == verb && name != ""
	})
	for some := range slices.Chunk(changes, tally.NamesPerLine) {
		out.Put(verb + " " + strings.Join(some, ", "))
	}
	return len(changes)
}
