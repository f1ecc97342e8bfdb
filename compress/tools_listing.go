package compress

func listingTools() []tool {
	return []tool{}
}
