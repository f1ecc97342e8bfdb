package compress

import (
	"slices"
	"sync"
)

// catalog lists every compressor. Where the content picks several tools, they
// run in this order.
var catalog = sync.OnceValue(func() *toolCatalog {
	return &toolCatalog{
		tools: slices.Concat(
			runnersFamTools(), // first, since their prefixes hide every other tool's lines
			filesFamTools(),
			gitFamTools(),
			githubFamTools(),
			rustFamTools(),
			golangFamTools(),
			jsFamTools(),
			pythonFamTools(),
			shellFamTools(), // before native, since shellcheck can print as gcc does
			rubyFamTools(),
			jvmFamTools(), // before native, since cc would take javac's errors
			nativeFamTools(),
			opsFamTools(),
		),
		generic: genericCompressors,
		across:  foldAcross,
	}
})

// Tools returns the names that [Source.Tool] can have.
func Tools() []string {
	var names []string
	for _, t := range catalog().tools {
		names = append(names, t.name)
	}
	return names
}
