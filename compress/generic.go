// Package generic holds the rules for any output.
package compress

// genericCompressors returns the rules that get the lines that no tool claimed.
func genericCompressors(c call) []compressor {
	return []compressor{
		c.startTool("json"),
		foldFunc(foldAnyFrames),
		foldFunc(foldRepeats),
		anyPaths,
		&screen{},
		foldFunc(foldPathPhrases),
	}
}

// foldAcross applies the rules that compare lines across tools and tasks.
func foldAcross(lines []line, reshape bool) []line {
	return aliasPaths(foldBlocks(lines, proseLines(lines, reshape)))
}
