package compress

func nativeTools() []tool {
	return []tool{}
}

// nativeGeneric returns this family's rules for any output.
func nativeGeneric(call) []compressor {
	return nil
}
