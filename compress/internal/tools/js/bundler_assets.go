package js

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	// Of a list with more than maxNamedAssets files besides source maps, that many
	// entry points stay, and maxHashedAssets chunks: the largest of each.
	maxNamedAssets  = 6
	maxHashedAssets = 2
	// minCutAssets is how many lines outweigh the notice of a cut.
	minCutAssets = 4
	// assetHashLength is the length of the content hash in a chunk's name.
	assetHashLength = 8
)

// An asset is a file that a bundler wrote.
type asset struct {
	text, path string
	bytes      float64
}

// parseAsset reads "[FORMAT] path size [│ gzip: size]".
func parseAsset(text string) (a asset, ok bool) {
	if !scan.HasAnySuffix(strings.TrimRight(text, " "), "B", "b") {
		return a, false
	}
	sized, _, _ := strings.Cut(text, "│")
	words := strings.Fields(sized)
	if len(words) > 0 && isBundleFormat(words[0]) {
		words = words[1:]
	}
	if len(words) < 2 || len(words) > 3 || !strings.Contains(words[0], "/") {
		return a, false
	}
	size := strings.ReplaceAll(strings.ToLower(strings.Join(words[1:], "")), ",", "")
	number := strings.TrimRight(size, "kmb")
	bytes, err := strconv.ParseFloat(number, 64)
	switch size[len(number):] {
	case "b":
	case "kb":
		bytes *= 1e3
	case "mb":
		bytes *= 1e6
	default:
		return a, false
	}
	return asset{strings.Join(strings.Fields(text), " "), words[0], bytes}, err == nil
}

func (a asset) isSourceMap() bool { return strings.HasSuffix(a.path, ".map") }

// isHashed reports a name such as "chunk-5H446C7X.js", which changes with every edit.
func (a asset) isHashed() bool {
	name := scan.AfterLast(a.path, '/')
	for at := assetHashLength + 1; at < len(name); at++ {
		hash, before := name[at-assetHashLength:at], name[at-assetHashLength-1]
		standsApart := name[at] == '.' && (before == '-' || before == '.') && !strings.Contains(hash, ".")
		if standsApart && strings.ContainsAny(hash, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") {
			return true
		}
	}
	return false
}

// takeAssets cuts the source maps and the smaller files of a long list.
func (b *bundler) takeAssets(lines []string, out *engine.Sink) int {
	assets := scan.ParseRun(lines, parseAsset)
	shown, kept := assets, notableAssets(assets)
	n := len(assets) - len(kept)
	worthCutting := n >= minCutAssets || n > 0 && b.cutting
	if worthCutting && out.Cut(n, "source maps and smaller output files") {
		shown, b.cutting = kept, true
	}
	for _, a := range shown {
		out.Put(a.text)
	}
	return len(assets)
}

func notableAssets(assets []asset) []asset {
	files := slices.DeleteFunc(slices.Clone(assets), asset.isSourceMap)
	if len(files) <= maxNamedAssets {
		return files
	}
	bySize := slices.Clone(files)
	slices.SortStableFunc(bySize, func(a, b asset) int { return cmp.Compare(b.bytes, a.bytes) })
	hashed := slices.DeleteFunc(slices.Clone(bySize), func(a asset) bool { return !a.isHashed() })
	named := slices.DeleteFunc(bySize, asset.isHashed)
	largest := slices.Concat(named[:min(len(named), maxNamedAssets)], hashed[:min(len(hashed), maxHashedAssets)])
	return slices.DeleteFunc(files, func(a asset) bool { return !slices.Contains(largest, a) })
}
