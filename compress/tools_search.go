package compress

func searchTools() []tool {
	return []tool{
		{name: "grep", start: startGrep, quotes: true, machine: grepMachine},
	}
}
