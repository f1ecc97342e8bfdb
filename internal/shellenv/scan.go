package shellenv

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/rewrite"
)

// maxBytes is the most that is read of all files together.
const maxBytes = 4 << 20

// A scanner reads shell scripts line by line. A parser would refuse much of what
// is written for zsh, and would not look into the text of an eval.
type scanner struct {
	State
	dir    string
	values map[string][]string // of variables; that of a for loop has several
	seen   map[string]bool     // files
	left   int64               // of maxBytes
}

// source reads the files that a word names.
func (s *scanner) source(word string) {
	for _, path := range s.expand(word) {
		files := []string{s.resolve(path)}
		if strings.Contains(path, "*") {
			files, _ = filepath.Glob(files[0]) // a bad pattern names no file
		}
		for _, file := range files {
			// Scripts for the Tab key are large, and list every command without defining it.
			if !strings.Contains(filepath.Base(file), "completion") {
				s.script(s.read(file))
			}
		}
	}
}

func (s *scanner) resolve(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(s.dir, path)
}

// read returns the text of a file, the first time that it is asked for.
func (s *scanner) read(file string) string {
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || s.seen[file] {
		return ""
	}
	s.seen[file] = true
	if info.Size() > s.left {
		s.obstacle = "the shell's set-up is too large to read"
		return ""
	}
	s.left -= info.Size()
	text, _ := os.ReadFile(file) // the shell cannot read it either
	return string(text)
}

// expand returns what a word may stand for.
func (s *scanner) expand(word string) []string {
	if values, ok := s.values[strings.Trim(word, "${}")]; ok && strings.HasPrefix(word, "$") {
		return values
	}
	if word == "~" || strings.HasPrefix(word, "~/") {
		word = "$HOME" + word[1:]
	}
	return []string{os.Expand(word, func(reference string) string {
		name, fallback, hasFallback := strings.Cut(reference, "-")
		if values := s.values[strings.TrimSuffix(name, ":")]; len(values) > 0 && values[0] != "" {
			return values[0]
		}
		if hasFallback {
			return s.expand(fallback)[0]
		}
		return ""
	})}
}

func (s *scanner) assign(name, value string) {
	const longestPath = 4096
	s.values[name] = []string{value[:min(len(value), longestPath)]}
	if rewrite.DisturbsRTK(name, value) {
		s.obstacle = "the shell has " + name + " set, which would also apply to rtk"
	}
}

// sourcedBy reads the files that the agent's line sources.
func (s *scanner) sourcedBy(line string) {
	commands, _ := rewrite.Commands(line) // a line that cannot be parsed is not wrapped
	for _, c := range commands {
		switch words := c.Peeled(); {
		case len(words) < 2:
		case words[0] == "cd":
			s.dir = s.resolve(s.expand(words[1])[0])
		case words[0] == "source", words[0] == ".":
			s.source(words[1])
		}
	}
}

// snapshot reads definitions as a shell prints them, each at the start of a line.
func (s *scanner) snapshot(text string) {
	for line := range strings.Lines(text) {
		if rest, ok := strings.CutPrefix(line, "alias "); ok {
			s.aliases(slices.Concat(commandsIn(rest)...))
		} else if name, _, ok := strings.Cut(line, " ()"); ok {
			s.defined[name] = true
		}
	}
}

func (s *scanner) script(text string) {
	var listed []string // words from which a computed name may come
	computesNames := false
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		if redirectsShell(line) {
			s.obstacle = "the shell's set-up redirects its output"
		}
		for _, words := range commandsIn(line) {
			if words[0] == "for" || s.defined[words[0]] || strings.Contains(words[0], "=(") {
				listed = append(listed, words...)
			}
			computesNames = s.command(words) || computesNames
		}
	}
	if computesNames { // as in: for name in node npm; do eval "$name() { … }"; done
		for _, word := range listed {
			s.defined[strings.TrimSuffix(word[strings.LastIndexByte(word, '(')+1:], ")")] = true
		}
	}
}

// command notes what one command does. It reports whether that defines a name which the shell computes.
func (s *scanner) command(words []string) (computesName bool) {
	var names []string
	switch name, args := words[0], words[1:]; name {
	case "source", ".":
		if len(args) > 0 {
			s.source(args[0])
		}
	case "for":
		if len(args) > 2 {
			var values []string
			for _, item := range args[2:] {
				values = append(values, s.expand(item)[0])
			}
			s.values[args[0]] = values
		}
	case "eval":
		for _, inner := range commandsIn(strings.Join(args, " ")) {
			computesName = inner[0] != "eval" && s.command(inner) || computesName
		}
	case "alias":
		names = s.aliases(args)
	case "function", "autoload", "hash":
		names = s.declared(name, args)
	case "export", "declare", "typeset", "local", "readonly":
		s.assignments(args)
	default:
		if function, rest, ok := functionStart(words); ok {
			s.defined[function], names = true, []string{function}
			computesName = len(rest) > 0 && s.command(rest)
		} else if len(args) == 0 {
			s.assignments(words)
		}
	}
	return computesName || slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, "$") })
}

func (s *scanner) assignments(words []string) {
	for _, word := range words {
		if name, value, ok := strings.Cut(word, "="); ok {
			s.assign(name, cmp.Or(s.expand(value)...))
		}
	}
}

// aliases notes those of NAME=TEXT words that change what a command does.
func (s *scanner) aliases(words []string) (names []string) {
	for _, word := range words {
		name, text, ok := strings.Cut(word, "=")
		onlyColours := slices.Contains([]string{name + " --color=auto", name + " --color=tty", "ls -G"}, text)
		if ok && !onlyColours {
			s.defined[name], names = true, append(names, name)
		}
	}
	return names
}

// declared notes the names in `function a b {`, `autoload a`, `hash -p PATH a` and `hash a=PATH`.
func (s *scanner) declared(command string, args []string) (names []string) {
	for _, arg := range args {
		end := strings.IndexAny(arg+"=", "=({")
		if command == "hash" && end == len(arg) && !slices.Contains(args, "-p") {
			continue // it only looks the name up
		}
		s.defined[arg[:end]], names = true, append(names, arg[:end])
		if strings.HasSuffix(arg, "{") {
			break
		}
	}
	return names
}
