package compress

func opsTools() []tool {
	return []tool{}
}

// opsGeneric returns this family's rules for any output.
func opsGeneric(call) []compressor {
	return nil
}
