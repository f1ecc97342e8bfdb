package tally

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// A LazyHeading is a line that announces a step of a build. It is worth showing
// only if the step prints something, or if nothing follows, since the step may
// then be the one that hangs.
type LazyHeading string

// Show writes the heading, if it is still due.
func (h *LazyHeading) Show(out *engine.Sink) {
	if *h != "" {
		out.Put(string(*h))
		*h = ""
	}
}

// TakePackageList joins the lines that say the same of one package after
// another. split returns what a line says and of which package, or "".
func TakePackageList(split func(text string) (label, item string)) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		label, _ := split(lines[0])
		if label == "" {
			return 0
		}
		var items []string
		n, width := 0, 0
		for ; n < len(lines) && width < paths.NameLineWidth; n++ {
			next, item := split(lines[n])
			if next != label {
				break
			}
			items, width = append(items, item), width+len(item)
		}
		if n == 1 {
			out.Put(lines[0])
		} else {
			out.Put(label + " " + strings.Join(items, ", "))
		}
		return n
	}
}

// WritePackageList is [TakePackageList] for lines that the caller has picked. All are written.
func WritePackageList(lines []string, split func(text string) (label, item string), out *engine.Sink) {
	take := TakePackageList(split)
	for len(lines) > 0 {
		n := take(lines, out)
		if n == 0 {
			out.Put(lines[0])
		}
		lines = lines[max(n, 1):]
	}
}

// TakeInstallerSteps drops a run of steps. Its last stays unless the installer
// is seen to go on, since that step is the one that hung or failed.
func TakeInstallerSteps(isStep, goesOn func(text string) bool) engine.Taker {
	return func(lines []string, out *engine.Sink) int {
		n := scan.RunLength(lines, isStep)
		if n > 0 && (n == len(lines) || !goesOn(lines[n])) {
			out.Put(lines[n-1])
		}
		return n
	}
}
