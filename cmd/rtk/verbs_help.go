package main

// verbs are the commands of rtk-ai/rtk that rtk has too. The model is for help
// and completions: runVerb runs them, without kong.
type verbs struct {
	Read    readVerb    `cmd:"" name:"read" passthrough:"" group:"Verbs of rtk-ai/rtk" help:"Print files byte for byte."`
	Err     errVerb     `cmd:"" name:"err" passthrough:"" group:"Verbs of rtk-ai/rtk" help:"Run any command, and compress its output by its content."`
	Test    testVerb    `cmd:"" name:"test" passthrough:"" group:"Verbs of rtk-ai/rtk" help:"As err. With a condition, it is the POSIX test."`
	Summary summaryVerb `cmd:"" name:"summary" passthrough:"" group:"Verbs of rtk-ai/rtk" help:"As err."`
	Run     plainVerb   `cmd:"" name:"run" passthrough:"" group:"Verbs of rtk-ai/rtk" help:"Run a command or a script, neither compressed nor counted."`
	Log     logVerb     `cmd:"" name:"log" passthrough:"" group:"Verbs of rtk-ai/rtk" help:"Fold the repeated lines of a log, from a file or stdin."`
	JSON    jsonVerb    `cmd:"" name:"json" passthrough:"" group:"Verbs of rtk-ai/rtk" help:"Print JSON without its white space, from a file or stdin."`
	Session sessionVerb `cmd:"" name:"session" aliases:"hook-audit" group:"Verbs of rtk-ai/rtk" help:"The same as doctor."`
}

type readVerb struct {
	Files []string `arg:"" help:"The files, or - for stdin."`
}

func (readVerb) Help() string {
	return `Flags, before or after the files:

    -n, --line-numbers    Number the lines, as cat -n does.
    --head-lines N        Only the first N lines of each file.
    -m, --max-lines N     The same.
    --tail-lines N        Only the last N lines of each file.
    -l, --level LEVEL     none, minimal or aggressive. All print every byte.

Examples:

    rtk read main.go
    rtk read -n build.log --tail-lines 40`
}

type errVerb struct {
	Command []string `arg:"" help:"The command and its arguments, or one quoted script."`
}

func (errVerb) Help() string {
	return `Errors are always kept, and so is every line that rtk does not recognise.

Examples:

    rtk err ./build.sh
    rtk err --shell bash 'make && make install'`
}

type testVerb struct {
	Command []string `arg:"" help:"The command and its arguments, or one quoted script."`
}

func (testVerb) Help() string {
	return `Examples:

    rtk test ./run-tests.sh
    rtk test -d src`
}

type summaryVerb struct {
	Command []string `arg:"" help:"The command and its arguments, or one quoted script."`
}

func (summaryVerb) Help() string {
	return `Examples:

    rtk summary ./deploy.sh --dry-run`
}

type plainVerb struct {
	Command []string `arg:"" help:"The command and its arguments, or one quoted script."`
}

func (plainVerb) Help() string {
	return `Examples:

    rtk run git status
    rtk run -c 'git log | wc -l' --shell bash`
}

type logVerb struct {
	File []string `arg:"" optional:"" help:"The file. By default, stdin."`
}

func (logVerb) Help() string {
	return `Examples:

    rtk log server.log
    ./server 2>&1 | rtk log`
}

type jsonVerb struct {
	File []string `arg:"" optional:"" help:"The file. By default, stdin."`
}

func (jsonVerb) Help() string {
	return `Every value is kept: --depth N and --keys-only have no effect.

Examples:

    rtk json package.json`
}

type sessionVerb struct{}

func (sessionVerb) Help() string {
	return `Examples:

    rtk session`
}

// verbNames repeats their names, as ownCommands does.
var verbNames = []string{"read", "err", "test", "summary", "run", "log", "json", "session", "hook-audit"}
