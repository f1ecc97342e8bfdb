package verbs

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// SpelledOut returns the command that a shorthand or a renamed form of
// rtk-ai/rtk stands for. Any other command comes back as it is. Hooks put "--"
// before what this would change: see rewrite/verbs.go.
func SpelledOut(argv []string) ([]string, error) {
	name, args := argv[0], argv[1:]
	switch name {
	case "find":
		return findShorthand(argv), nil
	case "grep":
		return grepShorthand(argv), nil
	case "lint":
		if !OnPath(name) {
			return linter(args)
		}
	case "next":
		if len(args) == 0 || strings.HasPrefix(args[0], "-") && !oneOf(args[0], "-h", "--help", "-v", "--version") {
			argv = slices.Concat([]string{name, "build"}, args)
		}
	case "kubectl", "oc":
		if len(args) > 0 && oneOf(args[0], "pods", "services") && !OnPath(name+"-"+args[0]) {
			argv = slices.Concat([]string{name, "get"}, args)
		}
	}
	return Located(argv), nil
}

// findShorthand reads `find GLOB [DIR] [-t TYPE]`, where the real find could
// only say that there is no such file.
func findShorthand(argv []string) []string {
	if len(argv) < 2 || !strings.ContainsAny(argv[1], "*?") || strings.Contains(argv[1], "/") || Exists(argv[1]) {
		return argv
	}
	kind := "f"
	words, err := flagSet{"-t": &kind, "--file-type": &kind, "-m": new(int), "--max": new(int)}.parse("find", argv[1:])
	if err != nil || len(words) == 0 || len(words) > 2 || !oneOf(kind, "f", "d") {
		return argv // the real find explains its own flags
	}
	return []string{"find", append(words, ".")[1], "-type", kind, "-name", words[0]}
}

// grepShorthand drops the options that only rtk-ai/rtk has. A call with one of
// them was written for its grep, which searches folders and numbers the lines.
func grepShorthand(argv []string) []string {
	kept, found := []string{"grep", "-rn"}, false
	for i := 1; i < len(argv); i++ {
		switch arg := argv[i]; {
		case arg == "--":
			kept, i = append(kept, argv[i:]...), len(argv)
		case arg == "--max-len":
			found, i = true, i+1
		case arg == "--context-only" || strings.HasPrefix(arg, "--max-len="):
			found = true
		case i+1 < len(argv) && takesPattern(arg):
			kept, i = append(kept, arg, argv[i+1]), i+1 // a pattern, whatever it looks like
		default:
			kept = append(kept, arg)
		}
	}
	if !found {
		return argv
	}
	return kept
}

func takesPattern(arg string) bool {
	return arg == "--regexp" || hasOneDash(arg) && strings.HasSuffix(arg, "e")
}

// linter returns the command for `rtk lint`, if only one can be meant.
func linter(args []string) ([]string, error) {
	if len(args) > 0 && oneOf(args[0], "eslint", "biome") {
		return Located(args), nil
	}
	var commands [][]string
	if hasScript("lint") {
		commands = append(commands, []string{"npm", "run", "lint", "--"})
	}
	for _, name := range []string{"eslint", "biome"} {
		if command := Located([]string{name}); OnPath(command[0]) {
			commands = append(commands, command)
		}
	}
	if len(commands) != 1 {
		return nil, errors.New("cannot tell which linter you mean: " +
			"run `rtk npm run lint`, `rtk eslint` or `rtk biome check`")
	}
	return append(commands[0], args...), nil
}

func hasScript(name string) bool {
	var manifest struct{ Scripts map[string]string }
	data, err := os.ReadFile("package.json")
	return err == nil && json.Unmarshal(data, &manifest) == nil && manifest.Scripts[name] != ""
}

// Located finds a program that is not on PATH where its launcher would have:
// rtk-ai/rtk drops `npx`, `python -m` and `./` from the lines that it rewrites.
// It installs nothing.
func Located(argv []string) []string {
	var find func(name string) []string
	switch argv[0] {
	case "tsc", "eslint", "biome", "prettier", "next", "jest", "vitest", "playwright", "prisma":
		find = nodeProgram
	case "pytest", "mypy", "ruff":
		find = pythonModule
	case "pip":
		find = pip
	case "gradlew":
		find = func(string) []string { return firstProgram("./gradlew", "gradle") }
	case "rake":
		find = func(string) []string { return firstProgram("bin/rake") }
	}
	if find == nil || OnPath(argv[0]) {
		return argv
	}
	if program := find(argv[0]); program != nil {
		return append(program, argv[1:]...)
	}
	return argv
}

func firstProgram(names ...string) []string {
	if i := slices.IndexFunc(names, OnPath); i >= 0 {
		return []string{names[i]}
	}
	return nil
}

func nodeProgram(name string) []string {
	for dir, _ := os.Getwd(); ; dir = filepath.Dir(dir) {
		program := firstProgram(filepath.Join(dir, "node_modules", ".bin", name))
		if program != nil || dir == filepath.Dir(dir) {
			return program
		}
	}
}

func pythonModule(name string) []string {
	// The first entry of sys.path is this folder, whose files are not to be run by a mere question.
	const has = "import sys; del sys.path[0]; import importlib.util as u; sys.exit(not u.find_spec(sys.argv[1]))"
	for _, python := range []string{"python", "python3"} {
		if exec.Command(python, "-c", has, name).Run() == nil {
			return []string{python, "-m", name}
		}
	}
	return nil
}

func pip(name string) []string {
	if OnPath("pip3") {
		return []string{"pip3"}
	}
	if module := pythonModule(name); module != nil || !OnPath("uv") {
		return module
	}
	return []string{"uv", "pip"}
}
