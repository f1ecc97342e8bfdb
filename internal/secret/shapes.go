package secret

import (
	"bytes"
	"slices"
	"strings"
)

// lastWord returns the letters and digits at the end of text, without those of an escape code before them.
func lastWord(text []byte) []byte {
	start := len(text)
	for start > 0 && isAlnum(text[start-1]) {
		start--
	}
	word := text[start:]
	if start == 0 || len(word) == 0 {
		return word
	}
	switch text[start-1] {
	case '\\':
		return word[1:]
	case '[', ';':
		rest, isColour := bytes.CutPrefix(bytes.TrimLeft(word, digits), []byte("m"))
		if isColour {
			return rest
		}
	}
	return word
}

// tokenPrefixes start well-known kinds of token. Each ends in a byte that is rare in text, so AWS's AKIA
// and ASIA, Google's AIza and the eyJ of a JSON Web Token are listed up to such a byte.
var tokenPrefixes = []string{
	"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_", "glpat-", "glrt-", "npm_", "pypi-", "hf_",
	"sk-", "xai-", "gsk_", "sk_", "rk_", "whsec_", "dop_", "shpat_", "sbp_", "SG.", "hvs.",
	"xoxb-", "xoxp-", "xoxa-", "xoxr-", "xoxs-", "xapp-", "GOCSPX-", "ya29.", "AKI", "ASI", "AI", "eyJ",
}

// hasTokenPrefix reports whether before and sign end in one of tokenPrefixes.
func hasTokenPrefix(before []byte, sign byte) bool {
	word := lastWord(before)
	return slices.ContainsFunc(tokenPrefixes, func(prefix string) bool {
		return len(prefix) == len(word)+1 && prefix[len(word)] == sign && prefix[:len(word)] == string(word)
	})
}

// readToken reads what follows a well-known prefix. The prefix stays, to say what kind of token it was.
func readToken(line []byte) span {
	const awsLength, googleLength = len("IA") + 16, len("Iza") + 35
	end := past(line, 1, "_-")
	fits := true
	switch line[0] {
	case 'I':
		aws := past(line, 0, "") == awsLength && line[1] == 'A' && !bytes.ContainsAny(line[:awsLength], lower)
		if aws {
			return span{len("IA"), awsLength, wordStops}
		}
		fits = bytes.HasPrefix(line, []byte("Iza")) && end >= googleLength
	case 'J':
		fits = bytes.HasPrefix(line[end:], []byte(".")) // or else it is any JSON in base64
		end = past(line, end, "_-.")
	case '.':
		end = past(line, end, "_-.")
	}
	if !fits || !looksRandom(string(line[1:end])) {
		return span{}
	}
	return span{1, end, wordStops}
}

// looksRandom tells a generated value from words that are joined into a name.
func looksRandom(value string) bool {
	const shortest, shortestMixed, longestWord = 16, 10, 19
	if len(value) < shortest {
		return false
	}
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune("_-.", r) }) {
		mixed := strings.ContainsAny(part, digits) && len(part) >= shortestMixed
		if mixed || len(part) > longestWord && !isCamelCase(part) {
			return true
		}
	}
	return false
}

// isCamelCase reports whether text is words of which the later ones start with a capital.
func isCamelCase(text string) bool {
	const shortestMeanWord = 4
	words := strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(upper, r) })
	small := len(strings.Join(words, ""))
	capitals := len(text) - small
	return capitals > 0 && capitals*shortestMeanWord <= len(text) && !strings.ContainsAny(text, digits)
}

// readURL reads the password in scheme://user:password@host, or a token that stands for the user.
func readURL(line []byte) span {
	authority := line[:until(line, 1, wordStops+"/")]
	end := bytes.LastIndexByte(authority, '@')
	if end < 0 {
		return span{}
	}
	user, pass, _ := strings.Cut(string(line[1:end]), ":")
	switch {
	case looksRandom(user) && past(line, 1, "_-.") > len(user):
		return span{1, end, wordStops}
	case pass != "" && !isPlaceholder(pass):
		return span{end - len(pass), end, wordStops}
	}
	return span{}
}

// readBearer reads the token in "Bearer TOKEN", wherever that stands.
func readBearer(line []byte) span {
	const scheme = "Bearer "
	if !bytes.HasPrefix(line, []byte(scheme)) {
		return span{}
	}
	end := past(line, len(scheme), "_-.+/=~")
	if !looksRandom(string(line[len(scheme):end])) {
		return span{}
	}
	return span{len(scheme), end, wordStops}
}
