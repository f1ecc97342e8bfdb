package compress

import (
	"slices"
	"strings"
)

// startPaths compresses the output of a tool that prints one path a line.
func startPaths(c call) compressor {
	given := func(flags ...string) bool {
		return slices.ContainsFunc(c.Args, func(arg string) bool { return slices.Contains(flags, arg) })
	}
	// With these a line may hold more than a path, or another program's words.
	decorated := given("-exec", "-execdir", "-printf", "-ls", "-x", "-X", "--exec", "--exec-batch",
		"-l", "--list-details") || c.flagValue("--format") != "" ||
		c.Name == "git ls-files" && c.hasFlag("-t", "-v", "-f")
	return pathList{onlyPaths: c.alone && !decorated}
}

// A pathList groups runs of paths by folder.
type pathList struct {
	onlyPaths bool // nothing else is expected, so a path may hold spaces and punctuation
	shortest  int  // the fewest paths in a row that are grouped, if more than two
}

// anyPaths groups the long lists of paths that any command may print.
var anyPaths = pathList{shortest: 8}

func (p pathList) isPath(text string) bool {
	if !strings.Contains(text, "/") {
		return false
	}
	if p.onlyPaths {
		// A count in front, as from wc or du, is not part of a folder's name.
		counted := leadingDigits(text) > 0 && strings.Contains(text[:strings.IndexByte(text, '/')], " ")
		return couldBeName(text) && !counted
	}
	return isPlainPath(text)
}

func (p pathList) fold(lines []string, out *sink) {
	for len(lines) > 0 {
		n := runLength(lines, p.isPath)
		if n < max(p.shortest, 2) {
			n = max(n, 1)
			out.pass(lines[:n]...)
		} else {
			groupPaths(withoutImpliedFolders(lines[:n]), out)
		}
		lines = lines[n:]
	}
}

// withoutImpliedFolders drops each folder that is followed by its contents, if
// paths is a whole walk. In a filtered one, that a folder matched is a fact.
func withoutImpliedFolders(paths []string) []string {
	root := parentFolder(paths[0])
	walked := map[string]bool{root: true}
	kept := make([]string, 0, len(paths))
	for i, path := range paths {
		if !walked[parentFolder(path)] {
			return paths
		}
		if folder := strings.TrimSuffix(path, "/") + "/"; i+1 < len(paths) && isInFolder(paths[i+1], folder) {
			walked[folder] = true
		} else {
			kept = append(kept, path)
		}
	}
	return kept
}
