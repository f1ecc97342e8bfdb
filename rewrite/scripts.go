package rewrite

import (
	"path"
	"slices"
	"strings"
)

// scriptTool serves a command whose name says that it tests or builds, but not with what. The content decides.
const scriptTool = "script"

// A project names its own scripts, so these lists go by custom.
const (
	scriptEndings = ".sh .bash .zsh .py .rb .pl .js .mjs .cjs .ts .bat .cmd"
	jobWords      = "test tests runtest runtests unittest unittests spec specs e2e build cibuild compile " +
		"check checks lint typecheck verify ci"
	talksOrWatches = "-w --watch --serve -i --interactive --pdb --ui --help --version"
)

// runsProjectScript reports a project's own test or build script, as in ./test.sh or bash scripts/build.sh.
func runsProjectScript(argv []string) bool {
	file, args := scriptFile(argv)
	file = withSlashes(file)
	ending := path.Ext(file)
	if file == "" || ending != "" && !in(scriptEndings, ending) {
		return false
	}
	folder := base(path.Dir(file))
	if ending == "" && path.IsAbs(file) && !in("script scripts", folder) {
		return false // an installed program, such as /usr/bin/test
	}
	isSeparator := func(r rune) bool { return !isLetter(r) && !strings.ContainsRune(digits, r) }
	words := strings.FieldsFunc(strings.ToLower(strings.TrimSuffix(base(file), ending)), isSeparator)
	if slices.Equal(words, []string{"run"}) { // as in tests/run.sh
		words = []string{strings.TrimPrefix(folder, ".")}
	}
	serves := func(word string) bool { return among(serverScripts, "|", word) }
	if len(words) == 0 || slices.ContainsFunc(slices.Concat(words, args), serves) || hasFlag(args, talksOrWatches) {
		return false
	}
	return in(jobWords, words[0]) || in(jobWords, words[len(words)-1])
}

// scriptFile returns the file that argv runs, by its path or through an interpreter, and that file's arguments.
func scriptFile(argv []string) (file string, args []string) {
	program, rest := unversioned(argv[0]), argv[1:]
	switch {
	case in("sh bash zsh dash", program):
		rest = skipFlags(rest, "-o -O")
		if hasFlag(ownArgs(argv, rest), "-c -i -n -s") {
			return "", nil
		}
	case in("python node", program):
	case strings.ContainsAny(argv[0], `/\`):
		rest = argv
	default:
		return "", nil
	}
	if len(rest) == 0 || isFlag(rest[0]) {
		return "", nil
	}
	return rest[0], rest[1:]
}

// runsJobInContainer reports a command that tests or builds in a container, and then ends.
func runsJobInContainer(argv []string, depth int) bool {
	inner := behind(containers, argv)
	if len(inner) == 0 || hasFlag(ownArgs(argv, inner), "-d --detach --entrypoint") {
		return false
	}
	if text, ok := script(inner); ok {
		inner = onlyPrinter(text)
	}
	job := lookup(inner, depth+1)
	return job.Tool != "" && !job.reports && !job.Follow && !job.Secret
}

// onlyPrinter returns the words of the one command that prints in a script, as in `cd api && pytest`, or nil.
func onlyPrinter(script string) []string {
	all, _ := Commands(script) // one that cannot be parsed has none
	all = slices.DeleteFunc(all, func(s Simple) bool { return len(s.Words) == 0 || isSilent(s.Words) })
	if len(all) != 1 || all[0].Dynamic {
		return nil
	}
	return all[0].Words
}
