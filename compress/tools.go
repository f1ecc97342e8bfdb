package compress

import "slices"

// allTools lists the compressors. Where the content picks several, they run in
// this order.
func allTools() []tool {
	return slices.Concat(listingTools(), searchTools(), diffTools(), gitTools())
}
