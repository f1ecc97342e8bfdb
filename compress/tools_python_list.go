package compress

func pythonTools() []tool {
	return []tool{}
}

// pythonGeneric returns this family's rules for any output.
func pythonGeneric(call) []compressor {
	return []compressor{foldFunc(foldAnyFrames)}
}
