package scan

// GroupNeighbours splits items wherever the key changes, so that none moves.
func GroupNeighbours[T any](items []T, key func(T) string) (groups [][]T) {
	for len(items) > 0 {
		first := key(items[0])
		n := RunLength(items, func(item T) bool { return key(item) == first })
		groups, items = append(groups, items[:n]), items[n:]
	}
	return groups
}
