package scan

// EstimateTokens is a rough count, for telling a real saving from the removal
// of padding, which is many bytes but few tokens. A real tokenizer takes far too
// long to load on a command's path.
func EstimateTokens(s string) int {
	tokens := 0
	for i := 0; i < len(s); {
		class, start := byteClasses[s[i]], i
		for i < len(s) && byteClasses[s[i]] == class {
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

var byteClasses = func() (classes [256]byte) {
	for c := range classes {
		classes[c] = byteClass(byte(c))
	}
	return classes
}()

// byteClass returns one byte that stands for all of c's kind.
func byteClass(c byte) byte {
	switch {
	case IsLetter(c):
		return 'a'
	case IsDigit(c):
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
