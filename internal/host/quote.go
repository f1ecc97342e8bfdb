package host

import (
	"encoding/json"
	"strings"
)

// ShellQuote returns s as one word of a POSIX shell.
func ShellQuote(s string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+@%:,"
	if s != "" && strings.Trim(s, plain) == "" {
		return s
	}
	return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'"
}

// JSON encodes a value with no more escapes than JSON needs, since a model or a user reads it.
func JSON(value any) string {
	var b strings.Builder
	enc := json.NewEncoder(&b)
	enc.SetEscapeHTML(false)
	_ = enc.Encode(value) // strings, numbers and collections of them always encode
	return strings.TrimSuffix(b.String(), "\n")
}
