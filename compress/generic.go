package compress

import "slices"

// genericCompressors returns the rules for any output. They run last, over the
// lines that no tool claimed.
func genericCompressors(c call) []compressor {
	return slices.Concat(ghGeneric(c), pythonGeneric(c), gorustGeneric(c), jsGeneric(c), nativeGeneric(c),
		[]compressor{foldFunc(foldRepeats), anyPaths}, opsGeneric(c), runnersGeneric(c))
}
