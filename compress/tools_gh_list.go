package compress

func ghTools() []tool {
	return []tool{}
}

// ghGeneric returns this family's rules for any output.
func ghGeneric(call) []compressor {
	return nil
}
