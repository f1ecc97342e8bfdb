package scan

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// SplitLines returns the lines of raw, without their newlines.
func SplitLines(raw string) []string {
	if raw == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(raw, "\n"), "\n")
}

// CountLines says a number of lines, as in "1,200 lines".
func CountLines(n int) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, "line", "")
}

// RunLength counts the items at the start that match.
func RunLength[T any](items []T, match func(T) bool) int {
	n := 0
	for n < len(items) && match(items[n]) {
		n++
	}
	return n
}

// ParseRun parses the lines at the start, up to the first that parse refuses.
func ParseRun[T any](lines []string, parse func(string) (T, bool)) (parsed []T) {
	for _, text := range lines {
		item, ok := parse(text)
		if !ok {
			break
		}
		parsed = PushParsed(parsed, item, len(parsed)+1, len(lines))
	}
	return parsed
}

// Push is append for a list that may get long. It doubles a full list, where
// append adds a quarter, and so copies each item about four times.
func Push[T any](items []T, item T) []T {
	if len(items) == cap(items) {
		items = slices.Grow(items, len(items))
	}
	return append(items, item)
}

// PushParsed is Push for items that were made from the first read lines of total. Once
// they are many, it expects the other lines to yield as many, within a bound.
func PushParsed[T any](items []T, item T, read, total int) []T {
	const many, mostTimes = 256, 16
	if len(items) >= many && len(items) == cap(items) {
		expected := len(items) * (total - read) / read
		items = slices.Grow(items, many+min(expected, mostTimes*len(items)))
	}
	return Push(items, item)
}

// Trailing returns where the lines at the end that match begin, at most limit
// lines back.
func Trailing(lines []string, limit int, match func(string) bool) int {
	from := len(lines)
	for from > 0 && len(lines)-from < limit && match(lines[from-1]) {
		from--
	}
	return from
}

// CountMatching counts the items that match, wherever they stand.
func CountMatching[T any](items []T, match func(T) bool) (n int) {
	for _, item := range items {
		if match(item) {
			n++
		}
	}
	return n
}

// At returns lines[i], or "" if there is no such line.
func At(lines []string, i int) string {
	if i < 0 || i >= len(lines) {
		return ""
	}
	return lines[i]
}

// Map converts each item.
func Map[T, U any](items []T, convert func(T) U) []U {
	converted := make([]U, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}

// GroupInOrder gathers the items that share a key, in order of first appearance.
func GroupInOrder[T any](items []T, key func(T) string) [][]T {
	return Map(GroupIndexes(Map(items, key)), func(group []int) []T {
		return Map(group, func(i int) T { return items[i] })
	})
}

// GroupIndexes gathers the indexes of equal keys, in order of first appearance.
func GroupIndexes(keys []string) [][]int {
	known, groupOf := map[string]int{}, make([]int, len(keys))
	var sizes []int
	for i, key := range keys {
		g, seen := known[key]
		if !seen {
			g, known[key] = len(sizes), len(sizes)
			sizes = Push(sizes, 0)
		}
		groupOf[i] = g
		sizes[g]++
	}
	groups, room := make([][]int, len(sizes)), make([]int, len(keys))
	for g, size := range sizes {
		groups[g], room = room[:0:size], room[size:]
	}
	for i, g := range groupOf {
		groups[g] = append(groups[g], i)
	}
	return groups
}
