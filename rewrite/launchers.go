package rewrite

import (
	"slices"
	"strings"
)

// globalFlags lists the flags that take a value and may stand between a command
// and its subcommand. Any other flag there is taken to have no value.
var globalFlags = map[string]string{
	"git":            "-C -c --git-dir --work-tree --namespace --config-env",
	"go":             "-C",
	"make":           "-C --directory -f --file",
	"bazel":          "--output_base --output_user_root --bazelrc",
	"cargo":          "-C -Z --config --color",
	"npm":            "-C --prefix -w --workspace --loglevel",
	"pnpm":           "-C --dir -F --filter --reporter",
	"yarn":           "--cwd",
	"bun":            "--cwd -F --filter",
	"uv":             "--directory --project --cache-dir --color",
	"poetry":         "-C --directory -P --project",
	"composer":       "-d --working-dir",
	"mise":           "-C --cd -E --env",
	"tox":            "-e -c --conf -m -f",
	"webpack":        "-c --config --mode --env",
	"gh":             "-R --repo",
	"docker":         "-H --host -c --context --config -l --log-level",
	"docker compose": composeFlags,
	"docker-compose": composeFlags,
	"podman compose": composeFlags,
	"podman-compose": composeFlags,
	"kubectl":        kubeFlags,
	"kubectl get":    kubeFlags + " -o --output -l --selector",
	"oc":             kubeFlags,
	"helm":           "-n --namespace --kube-context --kubeconfig",
	"aws":            "--profile --region --output --endpoint-url --query",
	"gcloud":         "--project --account --configuration --format",
}

const (
	composeFlags    = "-f --file -p --project-name --profile --env-file --project-directory"
	kubeFlags       = "-n --namespace --context --kubeconfig --cluster --user -s --server --request-timeout"
	dockerExecFlags = "-e --env --env-file -u --user -w --workdir --index"
	dockerRunFlags  = dockerExecFlags + " -v --volume --mount --name --network --platform -p --publish " +
		"--entrypoint -l --label --pull --cap-add --cap-drop --env-from-file"
	coverageFlags = "--source --include --omit --rcfile --data-file --context --concurrency --debug"
	uvFlags       = "-p --python -w --with --with-requirements --with-editable --from --extra --group --package " +
		"--project --directory --env-file --index"
)

// A prefix is a command that runs the command in its arguments.
type prefix struct {
	words    string // as in a Row
	valued   string // its flags that take a value
	operands int    // its own operands, before the command
}

// wrappers run a command as it is, so rtk may stand behind them.
var wrappers = []prefix{
	{words: "env", valued: "-u --unset -C --chdir"},
	{words: "time", valued: "-f --format -o --output"},
	{words: "timeout|gtimeout", valued: "-s --signal -k --kill-after", operands: 1},
	{words: "nice", valued: "-n --adjustment"},
	{words: "stdbuf", valued: "-i -o -e"},
	{words: "nohup|command|builtin"},
	{words: "exec", valued: "-a"},
}

// launchers choose which program a name means, so rtk stands before them.
var launchers = []prefix{
	{words: "npx|bunx|pnpx", valued: "-p --package -w --workspace --prefix"},
	{words: "npm|pnpm|yarn|bun exec|dlx|x", valued: "-p --package -w --workspace"},
	{words: "uv run", valued: uvFlags},
	{words: "uv tool run", valued: uvFlags},
	{words: "uvx", valued: uvFlags},
	{words: "poetry|pipenv|pdm|pipx run"},
	{words: "coverage|coverage3|python3-coverage run", valued: coverageFlags},
	{words: "bundle exec"},
	{words: "go tool"},
	{words: "composer exec"},
}

// carriers run a command elsewhere, as someone else or many times.
var carriers = []prefix{
	{words: "sudo|doas", valued: "-u --user -g --group -C -D -h -p"},
	{words: "xargs", valued: "-I -n -P -L -d -a -s -E --arg-file --max-args --max-procs --delimiter"},
}

// containers run a command in a container.
var containers = []prefix{
	{words: "docker|podman|docker-compose|podman-compose exec", valued: dockerExecFlags, operands: 1},
	{words: "docker|podman compose exec", valued: dockerExecFlags, operands: 1},
	{words: "docker|podman|docker-compose|podman-compose run", valued: dockerRunFlags, operands: 1},
	{words: "docker|podman compose run", valued: dockerRunFlags, operands: 1},
}

// remotes run a command on another machine.
var remotes = []prefix{
	{words: "ssh", valued: "-i -p -o -l -F -J -L -R -D -E -S -b -c", operands: 1},
	{words: "kubectl|oc exec", valued: kubeFlags + " -c --container", operands: 1},
}

// behind returns the command that argv runs, if argv starts with one of the
// prefixes. The result is a tail of argv.
func behind(prefixes []prefix, argv []string) []string {
	for _, p := range prefixes {
		name, args, ok := match(p.words, argv)
		if !ok {
			continue
		}
		rest := skipFlags(args, p.valued)
		own := args[:len(args)-len(rest)]
		onlyLooksUp := name == "command" && hasFlag(own, "-v -V")
		splitsAgain := name == "env" && hasFlag(own, "-S --split-string")
		if onlyLooksUp || splitsAgain {
			return nil
		}
		for range min(p.operands, len(rest)) {
			rest = skipFlags(rest[min(1, len(rest)):], p.valued)
		}
		for len(rest) > 0 && in("env sudo", name) && (isAssignment(rest[0]) || rest[0] == "-") {
			rest = rest[1:]
		}
		return rest
	}
	return nil
}

// ownArgs returns the arguments of argv that stand before inner, which is a tail of it.
func ownArgs(argv, inner []string) []string { return argv[1 : len(argv)-len(inner)] }

// remotelyRun returns the command that argv runs in a container or on another machine.
func remotelyRun(argv []string) []string {
	if inner := behind(containers, argv); len(inner) > 0 {
		return inner
	}
	return behind(remotes, argv)
}

// unwrap returns argv without its leading wrappers.
func unwrap(argv []string) []string {
	for {
		inner := behind(wrappers, argv)
		if len(inner) == 0 {
			return argv
		}
		argv = inner
	}
}

// launched returns the command that argv launches, if it is a launcher.
func launched(argv []string) []string {
	if _, args, ok := match("mise exec|x", argv); ok {
		if i := slices.Index(args, "--"); i >= 0 {
			return args[i+1:]
		}
		return nil
	}
	if isPython(argv[0]) {
		rest := skipFlags(argv[1:], "-W -X")
		if argv[len(argv)-len(rest)-1] == "-m" {
			return rest
		}
		return nil
	}
	if programName(argv[0]) == "ruby" {
		return rubyLaunched(argv[1:])
	}
	if unversioned(argv[0]) == "php" {
		return phpTool(skipFlags(argv[1:], "-d -c"))
	}
	inner := behind(launchers, argv)
	if len(inner) > 0 {
		// A launcher takes a version after the name: npx tsc@5.
		if name, _, ok := strings.Cut(base(inner[0]), "@"); ok && name != "" {
			return append([]string{name}, inner[1:]...)
		}
	}
	return inner
}

// unversioned is programName without a version at its end, as in python3.12.
func unversioned(program string) string { return strings.TrimRight(programName(program), digits+".") }

func isPython(program string) bool { return in("python pypy py", unversioned(program)) }

// phpTool returns argv if its script is one of PHP's tools. Any other script is
// the project's own, whatever program it is named after.
func phpTool(argv []string) []string {
	if len(argv) > 0 && in("phpunit simple-phpunit composer", strings.TrimSuffix(programName(argv[0]), ".phar")) {
		return argv
	}
	return nil
}

// executed returns the commands that find or fd runs for each file.
func executed(argv []string) (commands [][]string) {
	const fdFlags = "-x -X --exec --exec-batch"
	program := programName(argv[0])
	flags := map[string]string{"find": "-exec -execdir -ok -okdir", "fd": fdFlags, "fdfind": fdFlags}[program]
	for i := 1; i < len(argv); i++ {
		if !in(flags, argv[i]) {
			continue
		}
		start := i + 1
		for i < len(argv) && argv[i] != ";" && argv[i] != "+" {
			i++
		}
		if start < i {
			commands = append(commands, argv[start:i])
		}
	}
	return commands
}

// carried returns the commands that argv runs through sudo, xargs or find.
func carried(argv []string) [][]string {
	if inner := behind(carriers, argv); len(inner) > 0 {
		return [][]string{inner}
	}
	return executed(argv)
}

// script returns the text that argv gives a shell to run, as in sh -c TEXT.
func script(argv []string) (text string, ok bool) {
	if argv[0] == "eval" {
		return strings.Join(argv[1:], " "), true
	}
	if !in("sh bash zsh dash ksh ash", programName(argv[0])) {
		return "", false
	}
	rest := skipFlags(argv[1:], "-o -O")
	if len(rest) == 0 || !hasFlag(ownArgs(argv, rest), "-c") {
		return "", false
	}
	return rest[0], true
}
