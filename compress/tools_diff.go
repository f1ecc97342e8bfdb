package compress

func diffTools() []tool {
	return []tool{}
}
