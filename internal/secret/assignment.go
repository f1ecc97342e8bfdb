package secret

import (
	"bytes"
	"slices"
	"strings"
)

// An assignment is a name that suggests a secret, and the sign after it.
type assignment struct {
	name    string
	kind    kind
	sign    byte
	touches bool // no space stands before the sign
	inQuery bool // it is a parameter of a URL
}

func assignmentReader(before []byte, sign byte) reader {
	name, start := nameBefore(before)
	if string(name) == "value" || string(name) == "Value" { // as in Kubernetes: name: API_KEY, then value: …
		return pairReader(before[:start], sign)
	}
	if !mayNameSecret(name) {
		return nil
	}
	a := assignment{name: string(name), kind: kindOf(string(name)), sign: sign}
	if a.kind == ordinary {
		return nil
	}
	a.touches = start+len(name) == len(before)
	a.inQuery = start > 0 && (before[start-1] == '?' || before[start-1] == '&')
	return func(line []byte) span {
		if bytes.HasPrefix(line, []byte(":=")) || bytes.HasPrefix(line, []byte("=>")) {
			return a.read(line, 2)
		}
		return a.read(line, 1)
	}
}

// pairReader reads a value whose name is the last word of before.
func pairReader(before []byte, sign byte) reader {
	name, _ := nameBefore(bytes.TrimRight(before, " \t\r\n\",\\"))
	a := assignment{name: string(name), kind: kindOf(string(name)), sign: sign, touches: true}
	if a.kind == ordinary {
		return nil
	}
	return func(line []byte) span { return a.read(line, 1) }
}

// blockReader reads the line that follows "password: |" or "password: >-" in YAML.
func blockReader(before []byte) reader {
	before = bytes.TrimRight(before, "\r+-")
	if !bytes.HasSuffix(before, []byte(": |")) && !bytes.HasSuffix(before, []byte(": >")) {
		return nil
	}
	return pairReader(before[:len(before)-len(": |")], ':')
}

// readFlag reads the value in "--token VALUE".
func readFlag(line []byte) span {
	end := past(line, 0, "_-")
	if !mayNameSecret(line[:end]) || !bytes.HasPrefix(line[end:], []byte(" ")) {
		return span{}
	}
	a := assignment{name: string(line[1:end]), kind: kindOf(string(line[1:end])), sign: ' '}
	if a.kind != token && a.kind != password {
		return span{}
	}
	return a.read(line, end)
}

// read finds the value from line[at] on, and returns its place if it is a secret.
func (a assignment) read(line []byte, at int) span {
	start := skipGap(line, at)
	if a.kind == authorization && bytes.HasPrefix(line[start:], []byte(`["`)) { // a list of a header's values
		start++
	}
	v, quoted := quotedAt(line, start)
	switch {
	case quoted:
	case a.kind == authorization || a.kind == cookie:
		v = span{start, until(line, start, lineStops), lineStops}
	case a.inQuery:
		v = span{start, until(line, start, wordStops+"&"), wordStops + "&"}
	default:
		v = span{start, until(line, start, wordStops), wordStops}
		v.end = start + len(bytes.TrimRight(line[start:v.end], ",;)}"))
	}
	value := string(line[v.start:v.end])
	var isSecret bool
	switch {
	case a.kind == authorization:
		return credentialIn(line, v, quoted)
	case isPlaceholder(value):
	case a.kind == cookie:
		isSecret = isCookie(value)
	case quoted:
		isSecret = a.isSecretLiteral(value)
	case a.touches && a.sign == '=' && start == at && a.name == strings.ToUpper(a.name): // as env prints it
		isSecret = !isCall(value) && a.isSecretSetting(value)
	default:
		rest := bytes.TrimSpace(line[v.end:])
		isSecret = a.isSecretWord(value, len(rest) == 0 || rest[0] == '#')
	}
	if !isSecret {
		return span{}
	}
	return v
}

// skipGap passes spaces and colours.
func skipGap(line []byte, at int) int {
	for at < len(line) {
		switch line[at] {
		case ' ', '\t':
			at++
		case '\x1b':
			at = min(len(line), until(line, at, "m")+1)
		default:
			return at
		}
	}
	return at
}

// quotedAt returns the inside of the string that starts at line[at]. Its quotes may be escaped, as in JSON in JSON.
func quotedAt(line []byte, at int) (inside span, ok bool) {
	if bytes.HasPrefix(line[at:], []byte(`\"`)) {
		return span{at + 2, until(line, at+2, lineStops+`\"`), lineStops + `\"`}, true
	}
	if at == len(line) || !strings.ContainsAny(string(line[at]), "\"'`") {
		return span{}, false
	}
	stops := lineStops + string(line[at])
	end := until(line, at+1, stops+`\`)
	for end < len(line) && line[end] == '\\' {
		end = until(line, min(len(line), end+2), stops+`\`)
	}
	return span{at + 1, end, stops}, true
}

// credentialIn returns the place of the credential in the value of an Authorization header.
func credentialIn(line []byte, v span, quoted bool) span {
	scheme, _, spaced := strings.Cut(string(line[v.start:v.end]), " ")
	switch strings.ToLower(scheme) {
	case "digest", "oauth", "aws4-hmac-sha256": // lists of parameters
		if spaced && bytes.Contains(line[v.start:v.end], []byte("=")) {
			return span{v.start + len(scheme) + 1, v.end, v.stops}
		}
	case "bearer", "basic", "token", "negotiate", "ntlm", "apikey", "api-key", "bot", "key", "ssws":
		start := min(v.end, skipGap(line, v.start+len(scheme)))
		end := until(line[:v.end], start, wordStops)
		word := string(line[start:end])
		isProse := len(word) < shortestToken && !strings.ContainsAny(word, digits+"=")
		if isPlaceholder(word) || isProse || isCall(word) {
			return span{}
		}
		return span{start, end, wordStops}
	}
	v.end, v.stops = until(line[:v.end], v.start, wordStops), wordStops
	word := string(line[v.start:v.end])
	if isPlaceholder(word) || !looksRandom(word) || !quoted && isCode(word) {
		return span{}
	}
	return v
}

func isCookie(value string) bool {
	end := past([]byte(value), 0, "_-.")
	rest, assigns := strings.CutPrefix(value[end:], "=")
	return end > 0 && assigns && !strings.HasPrefix(rest, ">") && !isPlaceholder(rest)
}

const shortestPassword, shortestToken = 4, 8

// isSecretSetting judges a value that cannot be a variable's name.
func (a assignment) isSecretSetting(value string) bool {
	switch {
	case isKeyword(value) || isPath(value):
		return false
	case a.kind == password:
		return len(value) >= shortestPassword
	case a.kind == token:
		return len(value) >= shortestToken
	}
	return looksRandom(value)
}

// isSecretLiteral judges a quoted value, which in code is often a label or the name of a setting.
func (a assignment) isSecretLiteral(value string) bool {
	hasDigit, hasSpace := strings.ContainsAny(value, digits), strings.Contains(value, " ")
	isConstant := strings.Contains(value, "_") && strings.Trim(value, upper+"_") == ""
	isSentence := hasSpace && mentionsSecret(value)
	isLabel := !hasDigit && (isSentence || strings.EqualFold(value, a.name))
	joinsStrings := strings.ContainsAny(value[:1], " ,)+") // the quote closed a string, as in "token: " + token
	if isConstant || isLabel || joinsStrings || !a.isSecretSetting(value) {
		return false
	}
	isExported := a.touches && a.sign == '=' && a.name == strings.ToUpper(a.name)
	generated := hasDigit || looksRandom(value) || isExported
	return a.kind == password || generated && !hasSpace
}

// isSecretWord judges a value without quotes, which in code is a variable or a type.
func (a assignment) isSecretWord(value string, endsLine bool) bool {
	value = value[:until([]byte(value), 0, ",;")]
	if value == "" || isCode(value) || !a.isSecretSetting(value) {
		return false
	}
	isName := past([]byte(value), 0, "_") == len(value)
	spacedAssignment := a.sign == '=' && !a.touches
	switch {
	case looksRandom(value):
		return true
	case isName && mentionsSecret(value) && !strings.ContainsAny(value[:len(value)-1], digits):
		inEnvironmentBlock := endsLine && a.sign == ':' && a.name == strings.ToUpper(a.name)
		return inEnvironmentBlock && value == strings.ToLower(value)
	case strings.ContainsAny(value, digits):
		return true
	}
	isSetting := endsLine && !spacedAssignment && a.sign != ' ' && !strings.ContainsAny(value, upper+"_")
	return a.kind == password && isSetting
}

func mentionsSecret(value string) bool {
	value = strings.ToLower(value)
	return slices.ContainsFunc([]string{"pass", "secret", "token", "key"},
		func(word string) bool { return strings.Contains(value, word) })
}

// isPlaceholder reports a value that stands for a secret, or is masked already.
func isPlaceholder(value string) bool {
	if value == "" || strings.ContainsAny(value[:1], "<{[(*=:") || strings.Trim(value, "xX*.-") == "" {
		return true
	}
	isVariable := value[0] == '$' && past([]byte(value), 1, "_:.") == len(value)
	isFormat := value[0] == '%' && (len(value) == len("%s") || strings.HasSuffix(value, "%"))
	return isVariable || isFormat || strings.HasPrefix(strings.ToLower(value), "your") ||
		slices.ContainsFunc([]string{"${", "$(", "{{", "#{", "...", "***", label},
			func(mark string) bool { return strings.Contains(value, mark) })
}

// isCall reports a name that is called or indexed.
func isCall(value string) bool {
	end := past([]byte(value), 0, "_.:?!")
	return end < len(value) && strings.ContainsAny(value[end:end+1], "([<{") && !looksRandom(value[:end])
}

// isCode reports an expression that is more than one name.
func isCode(value string) bool {
	value = strings.TrimLeft(value, "&!@")
	isChain := past([]byte(value), 0, "_.:?!") == len(value) && strings.ContainsAny(value, ".:")
	return isCall(value) || isChain && !looksRandom(value)
}

func isPath(value string) bool {
	rooted := strings.HasPrefix(strings.TrimLeft(value, ".~"), "/") || strings.Contains(value, "://")
	return rooted && !looksRandom(strings.ReplaceAll(value, "/", "-"))
}

// isKeyword reports a type, a constant of some language, or a word for the state of a secret.
func isKeyword(value string) bool {
	switch strings.ToLower(value) {
	case "string", "number", "boolean", "bool", "bytes", "text", "unknown", "object", "int32", "int64", "uint32",
		"uint64", "true", "false", "null", "none", "undefined", "await", "required", "optional", "redacted",
		"missing", "invalid", "expired", "write", "read", "inherit", "include", "same-origin", "latest":
		return true
	}
	return false
}
