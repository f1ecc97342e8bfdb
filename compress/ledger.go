package compress

import "github.com/rtk/rtk/compress/internal/scan"

const (
	minSavedBytes   = 64
	minSavedPercent = 3
	// Past this size a saving in bytes is surely one in tokens too.
	estimateUpTo = 64 << 10
)

// ClearlyShorter reports whether after saves enough bytes to be shown in place of before.
func ClearlyShorter(before, after string) bool {
	saved := len(before) - len(after)
	return saved >= minSavedBytes && saved*100 >= len(before)*minSavedPercent
}

// A ledger decides, batch by batch, whether a compressed text is worth showing
// in place of the original. It keeps the total, because output that trickles
// saves only a few bytes at each flush, and may end in a count that costs some.
type ledger struct {
	savedBytes, savedTokens int
}

// accept reports whether after should go out, and if so books its saving. whole
// says that before is the entire output, which is then worth changing only if
// it gets clearly shorter. owed is the size of a notice that must still go out,
// however the output ends, so the total has to cover it.
func (l *ledger) accept(before, after string, whole bool, owed int) bool {
	bytes := len(before) - len(after)
	if whole && !ClearlyShorter(before, after) {
		return false
	}
	tokens := bytes / 8
	if len(before) <= estimateUpTo {
		tokens = scan.EstimateTokens(before) - scan.EstimateTokens(after)
	}
	if l.savedBytes+bytes <= owed || l.savedTokens+tokens <= 0 {
		return false
	}
	l.savedBytes += bytes
	l.savedTokens += tokens
	return true
}
