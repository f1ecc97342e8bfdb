package compress

func jsTools() []tool {
	return []tool{}
}

// jsGeneric returns this family's rules for any output.
func jsGeneric(call) []compressor {
	return nil
}
