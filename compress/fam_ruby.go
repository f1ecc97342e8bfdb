// Package ruby compresses the output of Ruby's tools.
package compress

// rubyFamTools lists the compressors, in the order in which they run.
func rubyFamTools() []tool {
	return []tool{
		{name: "rspec", start: startRspec, sniff: isRspecLine, machine: rspecMachine},
	}
}
