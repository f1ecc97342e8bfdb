package main

import "strings"

// examples sets command lines for a Help method, which kong shows below a command's summary.
func examples(lines ...string) string { return "Examples:\n\n    " + strings.Join(lines, "\n    ") }

func (initCmd) Help() string {
	return examples("rtk init -g", "rtk init -g --agent codex --dry-run",
		"rtk init --agent hermes", "rtk init -g --uninstall")
}

func (doctorCmd) Help() string {
	return "It exits 1 on a fault. " + examples("rtk doctor", "rtk doctor --agent hermes --json")
}

func (metricsCmd) Help() string {
	return examples("rtk metrics", "rtk metrics --agent claude --since 7d --json")
}

func (gainCmd) Help() string {
	return examples("rtk gain", "rtk gain --graph --history", "rtk gain --all --format csv")
}

func (discoverCmd) Help() string {
	return examples("rtk discover", "rtk discover --agent codex --since 7 --json")
}

func (budgetCmd) Help() string { return examples("rtk budget", "rtk budget --agent hermes --since 7d") }

func (pipeCmd) Help() string {
	return examples("git status | rtk pipe --command 'git status'", "git diff | rtk pipe -f git-diff")
}

func (rewriteCmd) Help() string {
	return "It exits 0 or 3 with the new line, 1 if nothing changes, and 2 if a rule denies the line. " +
		examples("rtk rewrite 'git status && go test ./... | tail'")
}

func (hookCmd) Help() string {
	return examples("rtk hook claude <call.json", "rtk hook check git status")
}

func (hookCheckCmd) Help() string { return examples("rtk hook check 'git diff >patch; ls -la'") }

func (recallCmd) Help() string {
	return examples("rtk recall kqzvtm", "rtk recall kqzvtm --grep error --lines 20", "rtk recall --list")
}

func (bypassCmd) Help() string { return examples("rtk bypass git diff | git apply --check -R") }

func (completionCmd) Help() string {
	return examples("source <(rtk completion bash)", `rtk completion zsh >"$fpath[1]/_rtk"`,
		"rtk completion fish | source")
}

func (manpageCmd) Help() string { return examples("rtk manpage | man -l -") }

func (helpCmd) Help() string { return examples("rtk help init") }
