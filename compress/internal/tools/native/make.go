package native

import (
	"path"
	"slices"
	"strings"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/paths"
)

// maxMakeDirectories bounds the sub-makes that are followed at one time.
const maxMakeDirectories = 256

// A makeRun folds make's own lines and the compile commands that it echoes.
// What a recipe prints is passed on, for the content to pick its compressor.
type makeRun struct {
	entered []string // the "Entering directory" lines still in force
	shown   string   // the one that the reader takes to be in force
	flags   string   // of the last compile command that was shown whole
	verbose bool
}

func startMake(c engine.Call) engine.Compressor {
	if c.HasFlag("-n", "--dry-run", "--just-print", "--recon", "-p", "--print-data-base") {
		return nil
	}
	return &makeRun{verbose: slices.Contains(c.Args, "V=1") || slices.Contains(c.Args, "VERBOSE=1")}
}

func isMakeLine(text string) bool {
	return scan.HasAnyPrefix(makeMessage(text), "Entering directory ", "Leaving directory ", "*** ")
}

// makeMessage returns what follows "make: " or "make[2]: ".
func makeMessage(text string) string {
	if !scan.HasAnyPrefix(text, "make", "gmake") {
		return ""
	}
	program, message, _ := strings.Cut(text, ": ")
	if name, _, _ := strings.Cut(program, "["); name != "make" && name != "gmake" {
		return ""
	}
	return message
}

func makeDirectory(text string) string {
	_, directory, _ := strings.Cut(text, " directory ")
	return directory
}

func (m *makeRun) Fold(lines []string, out *engine.Sink) {
	engine.FoldRecords(lines, out, m.takeDirectory, m.showDirectory, takeMakeError, m.takeCompiles)
	m.showDirectory(nil, out)
}

// Unfinished holds the changes of directory at the end, which may come to nothing.
func (m *makeRun) Unfinished(lines []string) int {
	return scan.Trailing(lines, maxMakeDirectories, func(text string) bool {
		return strings.HasPrefix(makeMessage(text), "Entering directory ")
	})
}

func (m *makeRun) current() string { return scan.At(m.entered, len(m.entered)-1) }

func (m *makeRun) takeDirectory(lines []string, out *engine.Sink) int {
	text := lines[0]
	switch message := makeMessage(text); {
	case strings.HasPrefix(message, "Entering directory ") && len(m.entered) < maxMakeDirectories:
		m.entered = append(m.entered, strings.Clone(text))
		return 1
	case strings.HasPrefix(message, "Leaving directory "):
		// Parallel sub-makes end in any order.
		if i := slices.Index(m.entered, strings.Replace(text, "Leaving", "Entering", 1)); i >= 0 {
			m.entered = slices.Delete(m.entered, i, i+1)
			return 1
		}
	case strings.HasPrefix(message, "Nothing to be done for ") && len(m.entered) > 0:
		out.Put(text + " [in " + makeDirectory(m.current()) + "]")
		return 1
	}
	return 0
}

// showDirectory takes no line. It says where the next one was printed if that
// has changed, because the paths in it are relative.
func (m *makeRun) showDirectory(_ []string, out *engine.Sink) int {
	current := m.current()
	switch {
	case makeDirectory(current) == makeDirectory(m.shown):
		return 0
	case current == "":
		out.Put(strings.Replace(m.shown, "Entering", "Leaving", 1))
	default:
		out.Alert(current)
	}
	m.shown = current
	return 0
}

func takeMakeError(lines []string, out *engine.Sink) int {
	if !strings.HasPrefix(makeMessage(lines[0]), "*** ") {
		return 0
	}
	out.Alert(lines[0])
	return 1
}

// takeCompiles shows a compile command whole, and of the next ones that differ
// only in their files, the sources.
func (m *makeRun) takeCompiles(lines []string, out *engine.Sink) int {
	flags, _ := splitCompileCommand(lines[0])
	if flags == "" || m.verbose {
		return 0
	}
	if flags != m.flags {
		m.flags = flags
		out.Put(lines[0])
		return 1
	}
	sources := scan.ParseRun(lines, func(text string) (string, bool) {
		own, source := splitCompileCommand(text)
		return source, own == flags
	})
	compiler, _, _ := strings.Cut(flags, " ")
	for _, line := range paths.JoinNames("["+compiler+" also ran on ", sources) {
		out.Put(line + "]")
	}
	return len(sources)
}

// splitCompileCommand parts a command that compiles one file into that file and
// the words that do not depend on it.
func splitCompileCommand(text string) (flags, source string) {
	program, _, _ := strings.Cut(text, " ")
	program = strings.TrimRight(path.Base(program), "-.0123456789")
	if !scan.HasAnySuffix(program, "cc", "++", "clang", "ccache") || !strings.Contains(text, " -c ") {
		return "", ""
	}
	var kept []string
	words := strings.Fields(text)
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case word == "-o" || word == "-MT" || word == "-MF":
			i++
		case word[0] != '-' && scan.HasAnySuffix(word, ".c", ".cc", ".cpp", ".cxx", ".S"):
			if source != "" {
				return "", ""
			}
			source = word
		default:
			kept = append(kept, word)
		}
	}
	if source == "" {
		return "", ""
	}
	return strings.Join(kept, " "), source
}
