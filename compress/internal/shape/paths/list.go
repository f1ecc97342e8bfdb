package paths

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// A List groups runs of paths by folder.
type List struct {
	OnlyPaths bool // nothing else is expected, so a path may hold spaces and punctuation
	shortest  int  // the fewest paths in a row that are grouped, if more than two
}

// AnyList groups the long lists of paths that any command may print.
var AnyList = List{shortest: 8}

// IsPath reports a line that belongs in the list.
func (p List) IsPath(text string) bool {
	if !p.OnlyPaths {
		return IsPlain(text) && strings.ContainsAny(text, `/\`)
	}
	separator := strings.IndexAny(text, `/\`)
	if separator < 0 {
		return false
	}
	// A count in front, as from wc or du, is not part of a folder's name.
	counted := scan.LeadingDigits(text) > 0 && strings.Contains(text[:separator], " ")
	return CouldBeName(text) && !counted
}

// isListed also takes a file of the current folder, so that it does not split the list.
func (p List) isListed(text string) bool { return p.IsPath(text) || p.OnlyPaths && IsPlain(text) }

// Fold implements [engine.Compressor].
func (p List) Fold(lines []string, out *engine.Sink) {
	for len(lines) > 0 {
		n := scan.RunLength(lines, p.isListed)
		if n < max(p.shortest, 2) {
			n = max(n, 1)
			out.Pass(lines[:n]...)
		} else {
			Listing{Lines: lines[:n], Paths: withoutImpliedFolders(lines[:n])}.Write(out)
		}
		lines = lines[n:]
	}
}

// withoutImpliedFolders blanks each folder that is followed by its contents, if
// paths is a whole walk. In a filtered one, that a folder matched is a fact.
func withoutImpliedFolders(paths []string) []string {
	root := ParentFolder(paths[0])
	walked := map[string]bool{root: true}
	kept := make([]string, len(paths))
	for i, path := range paths {
		if !walked[ParentFolder(path)] {
			return paths
		}
		if folder, holds := asFolderOf(path, scan.At(paths, i+1)); holds {
			walked[folder] = true
		} else {
			kept[i] = path
		}
	}
	return kept
}
