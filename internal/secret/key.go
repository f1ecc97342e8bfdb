package secret

import "bytes"

const (
	keyHeading = "PRIVATE KEY"
	// keyPatience is how many bytes may pass with no line of a key before the key is taken to have ended.
	// Code that only names the heading has no end line, and nor has a key that was cut short.
	keyPatience = 256
)

// A keyScanner masks the body of each private key in PEM form. It works on runs of base64 and not
// on lines, since a key may sit in a JSON string, or have a log's or a diff's prefix on each line.
type keyScanner struct {
	at       int  // how much of the text is settled
	patience int  // positive within a key
	inBody   bool // the latest run that was masked was a full line
	found    bool
}

func (k *keyScanner) scan(text []byte, last bool) {
	for k.at < len(text) {
		if k.patience <= 0 {
			k.findHeading(text)
			continue
		}
		end := past(text, k.at, "+/=")
		if end == len(text) && end-k.at < lookAhead && !last {
			return
		}
		afterBackslash := text[k.at-1] == '\\' // the n of \n
		if end == k.at || afterBackslash {
			k.at, k.patience = k.at+1, k.patience-1
			continue
		}
		k.judge(text[:k.at], text[k.at:end], text[end:])
		k.at = end
	}
}

func (k *keyScanner) findHeading(text []byte) {
	from := max(0, k.at-len(keyHeading)+1) // it may have begun in the last write
	n := bytes.Index(text[from:], []byte(keyHeading))
	if n < 0 {
		k.at = len(text)
		return
	}
	k.at = from + n + len(keyHeading)
	const longestHeading = len("BEGIN SSH2 ENCRYPTED " + keyHeading)
	if bytes.Contains(text[max(0, k.at-longestHeading):k.at], []byte("BEGIN ")) {
		k.patience, k.inBody = keyPatience, false
	}
}

func (k *keyScanner) judge(before, run, after []byte) {
	const shortestLine, longestName = 20, 48
	startsLine := bytes.HasSuffix(before, []byte("\n")) || bytes.HasSuffix(before, []byte(`\n`))
	endsLine := len(after) == 0 || until(after[:1], 0, lineStops+`\"`) == 0
	encoded := len(run) > longestName || bytes.ContainsAny(run, digits+"+")
	fullLine := len(run) >= shortestLine && encoded && bytes.ContainsAny(run, upper)
	endsBody := k.inBody && (endsLine || bytes.HasSuffix(run, []byte("=")))
	lastLine := endsBody || startsLine && endsLine
	switch {
	case string(run) == "END":
		k.patience = 0
	case fullLine:
		cover(run)
		k.patience, k.inBody, k.found = keyPatience, true, true
	case lastLine:
		cover(run)
		k.patience, k.inBody, k.found = k.patience-1, false, true
	default:
		k.patience -= len(run)
	}
}
