package compress

// genericCompressors returns the rules for any output. They run last, over the
// lines that no tool claimed.
func genericCompressors(c call) []compressor {
	return []compressor{startJSON(c), foldFunc(foldAnyFrames), foldFunc(foldRepeats), anyPaths, &screen{}, foldFunc(foldPathPhrases)}
}
