package compress

func searchTools() []tool {
	return []tool{}
}
