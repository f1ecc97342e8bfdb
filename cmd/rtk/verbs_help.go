package main

// verbCmds are the commands of rtk-ai/rtk that rtk has too. The model is for help
// and completions: runVerb runs them, without kong.
type verbCmds struct {
	Read    readVerb    `cmd:"" passthrough:"" help:"Print files byte for byte."`
	Err     errVerb     `cmd:"" passthrough:"" help:"Run any command, and compress its output by its content."`
	Test    testVerb    `cmd:"" passthrough:"" help:"As err. With a condition, it is the POSIX test."`
	Summary summaryVerb `cmd:"" passthrough:"" help:"As err."`
	Run     plainVerb   `cmd:"" passthrough:"" help:"Run a command or a script, neither compressed nor counted."`
	Log     logVerb     `cmd:"" passthrough:"" help:"Fold the repeated lines of a log, from a file or stdin."`
	JSON    jsonVerb    `cmd:"" passthrough:"" help:"Print JSON without its white space, from a file or stdin."`
	Session sessionVerb `cmd:"" aliases:"hook-audit" help:"The same as doctor."`
}

// verbNames repeats their names, as ownCommands does.
var verbNames = []string{"read", "err", "test", "summary", "run", "log", "json", "session", "hook-audit"}

// Kong finds help by type, so verbs with the same arguments still have a type each.
type (
	readVerb struct {
		Files []string `arg:"" help:"The files, or - for stdin."`
	}
	errVerb struct {
		Command []string `arg:"" help:"The command and its arguments, or one quoted script."`
	}
	testVerb    errVerb
	summaryVerb errVerb
	plainVerb   errVerb
	logVerb     struct {
		File []string `arg:"" optional:"" help:"The file. By default, stdin."`
	}
	jsonVerb    logVerb
	sessionVerb struct{}
)

func (readVerb) Help() string {
	return `Flags, before or after the files:

    -n, --line-numbers    Number the lines, as cat -n does.
    --head-lines N        Only the first N lines of each file.
    -m, --max-lines N     The same.
    --tail-lines N        Only the last N lines of each file.
    -l, --level LEVEL     none, minimal or aggressive. All print every byte.

` + examples("rtk read main.go", "rtk read -n build.log --tail-lines 40")
}

func (errVerb) Help() string {
	return "Errors are always kept, and so is every line that rtk does not recognise.\n\n" +
		examples("rtk err ./build.sh", "rtk err --shell bash 'make && make install'")
}

func (plainVerb) Help() string {
	return examples("rtk run git status", "rtk run -c 'git log | wc -l' --shell bash")
}

func (jsonVerb) Help() string {
	return "Every value is kept: --depth N and --keys-only have no effect.\n\n" + examples("rtk json package.json")
}

func (testVerb) Help() string    { return examples("rtk test ./run-tests.sh", "rtk test -d src") }
func (summaryVerb) Help() string { return examples("rtk summary ./deploy.sh --dry-run") }
func (logVerb) Help() string     { return examples("rtk log server.log", "./server 2>&1 | rtk log") }
func (sessionVerb) Help() string { return examples("rtk session") }
