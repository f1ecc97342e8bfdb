package js

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// bundler folds tsup, Vite and esbuild.
type bundler struct {
	cutting bool // a notice is due anyway, so even one more file is worth cutting
}

func startBundler(engine.Call) engine.Compressor { return &bundler{} }

func isBundlerLine(text string) bool {
	if scan.HasAnyPrefix(text, "CLI Building entry: ", "CLI tsup v", "vite v", "computing gzip size...") {
		return true
	}
	if !scan.HasAnyPrefix(text, "ESM ", "CJS ", "DTS ") && !strings.Contains(text, " kB │ ") {
		return false
	}
	_, ok := parseAsset(text)
	return ok
}

func (b *bundler) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, takeBundlerProgress, takeChunkSizeAdvice, b.takeAssets)
}

func takeBundlerProgress(lines []string, _ *engine.Sink) int {
	text := lines[0]
	if format, ok := strings.CutSuffix(text, " Build start"); ok && isBundleFormat(format) {
		// The start stays while the end is not in sight, since that build may hang.
		return min(1, failureLength(lines, scan.StartsWith(format+" ⚡️ Build success", format+" Build failed")))
	}
	switch text {
	case "CLI Cleaning output folder", "transforming...", "rendering chunks...", "computing gzip size...":
		return min(1, len(lines)-1) // the latest line says where the build stands
	}
	if scan.HasAnyPrefix(text, "CLI tsup v", "CLI Using tsup config: ", "CLI Target: ") {
		return 1
	}
	return 0
}

func isBundleFormat(word string) bool {
	return word == "ESM" || word == "CJS" || word == "DTS" || word == "IIFE"
}

// takeChunkSizeAdvice keeps Vite's warning without the tips that always follow it.
func takeChunkSizeAdvice(lines []string, out *engine.Sink) int {
	warning, ok := strings.CutSuffix(lines[0], " after minification. Consider:")
	if !ok {
		return 0
	}
	isTip := scan.StartsWith("- Using dynamic import() ", "- Use build.", "- Adjust chunk size limit ")
	tips := scan.RunLength(lines[1:], isTip)
	if tips < 3 {
		return 0
	}
	out.Put(warning + " after minification.")
	return 1 + tips
}
