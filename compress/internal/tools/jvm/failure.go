package jvm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/causes"
	"github.com/rtk/rtk/compress/internal/shape/stack"
)

// readFailure describes a failed test by the root cause of its exception, since
// a framework wraps different errors in the same one.
func readFailure(name string, trace []string) causes.Failure {
	root := trace
	for i, text := range slices.Backward(trace) {
		if strings.HasPrefix(scan.Unindent(text), "Caused by:") {
			root = trace[i:]
			break
		}
	}
	f := causes.Failure{Name: withoutPackage(name), Place: cmp.Or(stack.ProjectPlace(root), stack.ProjectPlace(trace))}
	f.Error = strings.TrimSpace(strings.TrimPrefix(scan.Unindent(scan.At(root, 0)), "Caused by:"))
	if f.Error == "" || strings.HasSuffix(f.Error, ":") { // the message begins on the next line
		f.Error = strings.TrimSpace(f.Error + " " + strings.TrimSpace(scan.At(root, 1)))
	}
	// Gradle's short form is "Exception at File.java:3".
	if words := strings.Fields(f.Error); f.Place == "" && len(words) == 3 && words[1] == "at" {
		f.Error, f.Place = words[0], words[2]
	}
	f.Error = withoutPackage(f.Error)
	return f
}

var leadingPackage = scan.Lazy(`^(?:[a-z_]\w*\.)+([A-Z].*)`)

// withoutPackage shortens a name for a note, and leaves what a search of the output still finds.
func withoutPackage(text string) string {
	if groups := leadingPackage.Groups(text); groups != nil {
		return groups[1]
	}
	return text
}
