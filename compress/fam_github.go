// Package github compresses the output of gh, and JSON, which may come from GitHub's API whatever prints it.
package compress

// githubFamTools lists the compressors, in the order in which they run.
func githubFamTools() []tool {
	return []tool{
		{name: "gh", start: startGh, sniff: isGhStatus, machine: ghMachine},
		{name: "json", start: startJSON, machine: jsonMachine},
	}
}
