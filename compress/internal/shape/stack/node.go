package stack

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// NodeFrameLibrary reads what follows "at " in a JavaScript trace, and names the
// package that the frame lies in, or "node" for the runtime.
func NodeFrameLibrary(site string) (library string, ok bool) {
	// An error's properties open on its last frame, which therefore stays.
	site, opensProperties := strings.CutSuffix(site, " {")
	place := strings.TrimPrefix(site, "async ")
	if _, inner, found := strings.Cut(site, " ("); found && strings.HasSuffix(inner, ")") {
		place = inner[:len(inner)-1]
	}
	if place == "<anonymous>" || place == "native" || strings.HasPrefix(place, "index ") {
		library = "built-ins"
	} else if !EndsInLineAndColumn(place) {
		return "", false
	}
	switch at := strings.LastIndex(place, "node_modules"); {
	case opensProperties:
		return "", true
	case at >= 0:
		return nodePackageName(place[at+len("node_modules"):]), true
	case scan.HasAnyPrefix(place, "node:", "internal/") && !strings.Contains(place, ".ts:"):
		return "node", true
	case strings.HasPrefix(place, "ext:"):
		return "deno", true
	case scan.HasAnyPrefix(place, "https://jsr.io/", "https://deno.land/"):
		return "remote modules", true
	case strings.HasPrefix(place, "native:"):
		return "built-ins", true
	}
	return library, true
}

// EndsInLineAndColumn reports a place such as "cart.js:3:7".
func EndsInLineAndColumn(place string) bool {
	for range 2 {
		at := strings.LastIndexByte(place, ':')
		if at < 0 || !scan.IsNumber(place[at+1:]) {
			return false
		}
		place = place[:at]
	}
	return true
}

// nodePackageName takes the name from what follows "node_modules" in a path.
func nodePackageName(rest string) string {
	parts := strings.SplitN(scan.WithSlashes(rest), "/", 4)
	switch {
	case len(parts) < 3 || parts[0] != "":
		return ""
	case len(parts) == 4 && strings.HasPrefix(parts[1], "@"):
		return parts[1] + "/" + parts[2]
	}
	return parts[1]
}
