package compress

func gitTools() []tool {
	return []tool{}
}
