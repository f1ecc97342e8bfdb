package hook

import (
	"strings"

	"github.com/rtk/rtk/internal/decide"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/rewrite"
)

// Mended returns line with only its own calls of rtk corrected: started as
// binary, and bypassed where another program reads them.
func Mended(line, binary string) string {
	if !strings.Contains(line, "rtk") || decide.Off() {
		return line
	}
	all := func(rewrite.Command, []string) bool { return true }
	return rewrite.Wrap(line, rewrite.Options{Binary: binary, Skip: all}).Line
}

// NameOr keeps the name rtk where it works, since the user's rules may spell it so. Elsewhere it returns binary.
func NameOr(binary string) string {
	if host.OnPath("rtk") {
		return "rtk"
	}
	return binary
}

// IsRecall reports a line that is one `rtk recall` and nothing else.
func IsRecall(line, binary string) bool {
	commands, _ := rewrite.Commands(line)
	if len(commands) != 1 {
		return false
	}
	c := commands[0]
	// An operator that is not part of a word is syntax: a redirect, a group, a background job.
	for _, operator := range strings.Split("<>&;(){}!#\n", "") {
		if strings.Count(line, operator) != strings.Count(strings.Join(c.Words, ""), operator) {
			return false
		}
	}
	if c.Dynamic || c.WritesFile || len(c.Assigns) > 0 || len(c.Words) < 2 {
		return false
	}
	return (c.Words[0] == "rtk" || c.Words[0] == binary) && c.Words[1] == "recall"
}
