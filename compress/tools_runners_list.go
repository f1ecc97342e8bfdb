package compress

func runnersTools() []tool {
	return []tool{}
}

// runnersGeneric returns this family's rules for any output.
func runnersGeneric(call) []compressor {
	return nil
}
