package logs

import (
	"strings"
	"testing"
)

func TestLogLineKeepsEveryByte(t *testing.T) {
	for _, text := range []string{
		"2026-03-04T10:15:00.123+01:00  INFO 7 --- [main] Shop : up",
		"[2026-03-04 10:15:00,123] INFO up",
		`time="2026-03-04T10:15:00Z" level=info msg=up`,
		`10.0.0.7 - - [04/Mar/2026:10:15:00 +0000] "GET / HTTP/1.1" 200`,
		"Mar  4 10:15:00 till-2 shopd[8]: up",
		"web-1  | 2026/03/04 10:15:00 up",
	} {
		l, ok := Parse(text)
		if !ok || !strings.HasPrefix(l.clock, "10:15:00") || l.source+l.opener+l.date+l.clock+l.closer+l.rest != text {
			t.Errorf("%q was read as %q, %v", text, l, ok)
		}
	}
}
