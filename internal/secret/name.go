package secret

import (
	"bytes"
	"slices"
	"strings"
)

// A kind is what a name says of its value.
type kind int

const (
	ordinary      kind = iota
	possibleKey        // a secret only if it looks generated
	token              // generated, so never a short word
	password           // chosen by a person, so it may be any word
	authorization      // a header: a scheme, then a credential
	cookie             // a header: names and their values
)

// nameGap holds what may stand between a name and its sign.
const nameGap = " \t\"'\\]"

// nameBefore returns the name at the end of text, without the quotes, spaces and colours after it.
func nameBefore(text []byte) (name []byte, start int) {
	end := len(text)
	for end > 0 {
		c := text[end-1]
		if !isAlnum(c) && strings.IndexByte(nameGap, c) >= 0 {
			end--
			continue
		}
		if c != 'm' {
			break
		}
		rest, coloured := bytes.CutSuffix(bytes.TrimRight(text[:end-1], digits+";"), []byte("\x1b["))
		if !coloured {
			break
		}
		end = len(rest)
	}
	start = end
	for start > 0 && (isAlnum(text[start-1]) || text[start-1] == '_' || text[start-1] == '-') {
		start--
	}
	if start > 0 && start < end && text[start-1] == '[' { // the end of a colour, such as [1m
		start = end - len(bytes.TrimPrefix(bytes.TrimLeft(text[start:end], digits), []byte("m")))
	}
	return text[start:end], start
}

// mayNameSecret is a quick test of a name's last letters. It passes every name that kindOf knows.
func mayNameSecret(name []byte) bool {
	n := len(name)
	if n < len("key") {
		return false
	}
	switch string([]byte{name[n-3] | ' ', name[n-2] | ' ', name[n-1] | ' '}) {
	case "ord", "swd", "pwd", "ass", "ase", "ret", "ken", "key", "ial", "als", "uth", "ion", "kie", "ata", "pat":
		return true
	}
	return false
}

// kindOf judges a name by its end, so that token_url and max_tokens are ordinary.
func kindOf(name string) kind {
	flat := strings.ToLower(strings.ReplaceAll(strings.ReplaceAll(name, "_", ""), "-", ""))
	endsIn := func(ends ...string) bool {
		return slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(flat, end) })
	}
	qualified := strings.ToLower(name[max(0, strings.LastIndexAny(name, "_-")):])
	switch {
	case endsIn("authorization"):
		return authorization
	case flat == "cookie" || endsIn("setcookie", "httpcookie"):
		return cookie
	case endsIn("password", "passwd", "passphrase", "secret"), qualified == "_pwd", qualified == "_pass":
		return password
	case endsIn("pagetoken", "nexttoken", "continuationtoken", "publickey", "cachekey"):
		return ordinary
	case endsIn("token", "apikey", "secretkey", "accesskey", "privatekey", "signingkey", "encryptionkey",
		"masterkey", "accountkey", "authkey", "licensekey", "secretkeybase", "keydata"):
		return token
	case endsIn("credential", "credentials"), slices.Contains([]string{"auth", "_auth", "_pat"}, qualified),
		strings.HasSuffix(name, "_KEY"):
		return possibleKey
	}
	return ordinary
}
