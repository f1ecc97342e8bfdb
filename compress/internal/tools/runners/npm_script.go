package runners

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// npmScript drops what npm, pnpm and yarn say around a script. The script's name
// and command stay, since they tell the reader which tool printed the rest.
type npmScript struct {
	header int    // lines of a script's header just seen
	path   string // of the script that failed, which npm names twice
}

func startNpmScript(engine.Call) engine.Compressor { return &npmScript{} }

func isNpmScriptLine(text string) bool {
	return isNpmScriptTitle(text) || isYarnAdvice(text) ||
		scan.HasAnyPrefix(text, "npm error Lifecycle script ", "yarn run v")
}

// isNpmScriptTitle matches "> shop@1.0.0 test".
func isNpmScriptTitle(text string) bool {
	title, ok := strings.CutPrefix(text, "> ")
	if !ok {
		return false
	}
	pkg, script, _ := strings.Cut(title, " ")
	at := strings.LastIndexByte(pkg, '@')
	return at > 0 && scan.LeadingDigits(pkg[at+1:]) > 0 && script != ""
}

func isYarnAdvice(text string) bool {
	return scan.HasEnds(text, "info Visit https://yarnpkg.com/", " for documentation about this command.")
}

func (s *npmScript) Fold(lines []string, out *engine.Sink) {
	for i, text := range lines {
		header := s.header
		s.header = 0
		switch {
		case isNpmScriptTitle(text), header > 0 && strings.HasPrefix(text, "> "):
			s.header = header + 1
		case text == "" && (header > 1 || isNpmScriptTitle(scan.At(lines, i+1))), isYarnAdvice(text):
			continue
		case strings.HasPrefix(text, "npm error path "):
			s.path = strings.Clone(text[len("npm error path "):])
		case s.path != "" && (text == "npm error command failed" || text == "npm error location "+s.path):
			continue
		}
		out.Pass(text)
	}
}
