package compress

func gorustTools() []tool {
	return []tool{}
}

// gorustGeneric returns this family's rules for any output.
func gorustGeneric(call) []compressor {
	return nil
}
