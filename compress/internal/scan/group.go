package scan

// Map converts each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// GroupInOrder gathers the items that share a key, in order of first appearance.
func GroupInOrder[T any](items []T, key func(T) string) (groups [][]T) {
	if len(items) == 0 {
		return nil
	}
	index := map[string]int{}
	groupOf := make([]int, len(items))
	var sizes []int
	for at, item := range items {
		k := key(item)
		i, seen := index[k]
		if !seen {
			i, index[k] = len(sizes), len(sizes)
			sizes = append(sizes, 0)
		}
		groupOf[at] = i
		sizes[i]++
	}
	// The groups share one array, since growing each would copy every item many times.
	free := make([]T, len(items))
	groups = make([][]T, len(sizes))
	for i, size := range sizes {
		groups[i], free = free[:0:size], free[size:]
	}
	for at, item := range items {
		groups[groupOf[at]] = append(groups[groupOf[at]], item)
	}
	return groups
}
