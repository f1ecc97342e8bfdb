package compress

// genericCompressors returns the rules for any output. They run last, over the
// lines that no tool claimed.
func genericCompressors(call) []compressor {
	return []compressor{foldFunc(foldRepeats), anyPaths}
}
