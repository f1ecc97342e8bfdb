package compress

func ghTools() []tool {
	return []tool{
		{name: "gh", start: startGh, sniff: isGhStatus, machine: ghMachine},
		{name: "json", start: startJSON, machine: jsonMachine},
	}
}

// ghGeneric returns this family's rules for any output.
func ghGeneric(c call) []compressor {
	return []compressor{startJSON(c)}
}
