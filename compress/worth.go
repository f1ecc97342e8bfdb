package compress

const (
	minSavedBytes   = 64
	minSavedPercent = 3
	// Past this size a saving in bytes is surely one in tokens too.
	estimateUpTo = 64 << 10
)

// A ledger decides, batch by batch, whether a compressed text is worth showing
// in place of the original. It keeps the total, because output that trickles
// saves only a few bytes at each flush, and may end in a count that costs some.
type ledger struct {
	savedBytes, savedTokens int
}

// accept reports whether after should go out, and if so books its saving. whole
// says that before is the entire output, which is then worth changing only if
// it gets clearly shorter.
func (l *ledger) accept(before, after string, whole bool) bool {
	bytes := len(before) - len(after)
	if whole && (bytes < minSavedBytes || bytes*100 < len(before)*minSavedPercent) {
		return false
	}
	tokens := bytes / 8
	if len(before) <= estimateUpTo {
		tokens = estimateTokens(before) - estimateTokens(after)
	}
	if l.savedBytes+bytes <= 0 || l.savedTokens+tokens <= 0 {
		return false
	}
	l.savedBytes += bytes
	l.savedTokens += tokens
	return true
}

// estimateTokens is a rough count, for telling a real saving from the removal
// of padding, which is many bytes but few tokens. A real tokenizer takes far too
// long to load on a command's path.
func estimateTokens(s string) int {
	tokens := 0
	for i := 0; i < len(s); {
		class, start := byteClass(s[i]), i
		for i < len(s) && byteClass(s[i]) == class {
			i++
		}
		n := i - start
		switch {
		case class == 'a':
			tokens += (n + 7) / 8
		case class == ' ':
			tokens += min(n-1, 1) // one space joins the next word
		case class == '\n':
			tokens++
		case n > 3 && s[start] == s[i-1] && class == '.':
			tokens += (n + 15) / 16 // a ruler
		default:
			tokens += (n + 2) / 3
		}
	}
	return tokens
}

func byteClass(c byte) byte {
	switch {
	case isLetter(c):
		return 'a'
	case isDigit(c):
		return '0'
	case c == ' ' || c == '\t':
		return ' '
	case c == '\n' || c == '\r':
		return '\n'
	case c >= 0x80:
		return 0x80
	}
	return '.'
}
