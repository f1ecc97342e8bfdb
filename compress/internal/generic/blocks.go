package generic

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

const (
	minAnchorBytes = 12 // a shorter line, such as a brace, is hard to find again
	minBlockLines  = 2
	minBlockTokens = 40 // well above what the line that stands for the block costs
)

// foldBlocks says once the lines that an output repeats. A repeat keeps its
// first line, by which the reader finds the rest above. It looks no further back
// than its own batch, since an earlier one may have gone out in another form.
func foldBlocks(lines []engine.Line, prose []bool) (result []engine.Line, stillProse []bool) {
	result, stillProse = make([]engine.Line, 0, len(lines)), make([]bool, 0, len(lines))
	lastShown := make(map[string]int, len(lines))
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		result, stillProse = append(result, l), append(stillProse, prose[i])
		anchor := strings.TrimSpace(l.Text)
		if len(anchor) < minAnchorBytes {
			continue
		}
		before, seen := lastShown[anchor]
		lastShown[anchor] = i
		if !seen || !prose[i] {
			continue
		}
		if n := repeatedLines(lines[before+1:i], lines[i+1:], prose[i+1:]); n > 0 {
			indent := l.Text[:scan.IndentOf(l.Text)]
			text := indent + "[then the same " + scan.CountLines(n) + " that last followed this line]"
			result = append(result, engine.Line{Text: text, Mark: engine.Folded})
			stillProse = append(stillProse, false)
			i += n
		}
	}
	return result, stillProse
}

// repeatedLines counts the lines at the start of next that repeat the start of
// earlier, if they are worth folding.
func repeatedLines(earlier, next []engine.Line, prose []bool) int {
	n, tokens := 0, 0
	for i := range min(len(earlier), len(next)) {
		l := next[i]
		if l.Text != earlier[i].Text || !prose[i] {
			break
		}
		if scan.IsBlank(l.Text) {
			continue // a block does not end in the gap after it
		}
		n = i + 1
		if tokens < minBlockTokens {
			tokens += scan.EstimateTokens(l.Text) + 1
		}
	}
	if n < minBlockLines || tokens < minBlockTokens {
		return 0
	}
	return n
}
