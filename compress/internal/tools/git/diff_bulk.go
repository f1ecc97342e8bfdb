package git

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// Below this size a lock file's change is a version or two, and worth reading.
	minGeneratedCut = 800
	minMinifiedLine = 2000
	minifiedShown   = 120
)

func isGeneratedFile(name string) bool {
	switch path.Base(name) {
	case "go.sum", "go.work.sum", "npm-shrinkwrap.json", "Package.resolved", ".terraform.lock.hcl":
		return true
	}
	return scan.HasAnySuffix(name, ".lock", "-lock.json", ".lock.json", "-lock.yaml", ".lockfile",
		".min.js", ".min.css", ".js.map", ".css.map", ".pb.go", "_pb2.py")
}

// mayCut reports whether the current file came along unasked.
func (d *differ) mayCut() bool {
	namesOthers := false
	for _, arg := range d.call.Args {
		if strings.HasPrefix(arg, "-") {
			continue
		}
		// A pattern is a request only if it picks by more than the folder.
		base := path.Base(scan.AfterLast(arg, ':'))
		if named, _ := path.Match(base, path.Base(d.file.name)); named && base != "*" {
			return false
		}
		namesOthers = namesOthers || len(path.Ext(base)) > 1 && !strings.Contains(arg, "..")
	}
	// In a chain, the file may be one that a later command named.
	return d.call.Alone || !namesOthers
}

// cutGenerated withholds a generated file's hunks, and says how much changed.
func cutGenerated(hunks []hunk, out *engine.Sink) bool {
	var lines, size, added, removed int
	for _, h := range hunks {
		if len(h.size) > 2 {
			return false // a conflict has to be read to be resolved
		}
		for _, text := range h.body {
			lines, size = lines+1, size+len(text)+1
			switch {
			case strings.HasPrefix(text, "+"):
				added++
			case strings.HasPrefix(text, "-"):
				removed++
			}
		}
	}
	if size < minGeneratedCut || !out.Cut(lines, "lines of lock and generated files") {
		return false
	}
	out.Alert(fmt.Sprintf("[generated file: %d added and %d removed lines cut]", added, removed))
	return true
}

func (d *differ) quoteBody(body []string, out *engine.Sink) {
	for _, text := range body {
		if d.isMinified(text) && d.mayCut() {
			end := scan.RuneStart(text, minifiedShown)
			if out.Cut(len(text)-end, "bytes of minified lines") {
				out.Quote(fmt.Sprintf("[the next line is cut after %d of its %d bytes]", end, len(text)))
				text = text[:end]
			}
		}
		out.Quote(text)
	}
}

// isMinified tells packed code from a long paragraph or a row of data by its
// file's type and its want of spaces.
func (d *differ) isMinified(text string) bool {
	return len(text) >= minMinifiedLine && strings.Count(text, " ")*10 < len(text) &&
		slices.Contains([]string{".js", ".mjs", ".cjs", ".css", ".svg", ".map"}, path.Ext(d.file.name))
}
