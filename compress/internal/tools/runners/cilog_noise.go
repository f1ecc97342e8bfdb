package runners

import (
	"strings"

	"github.com/rtk/rtk/compress/internal/scan"
)

// actionsChores knows what the runner and actions/checkout print in every job.
// It goes line by line, never by group, since grep may have taken a group's end.
type actionsChores struct {
	title    string // of the step that the line before opened
	inScript bool   // lines of a step's script were shown
}

// drops judges a line, given with and without its colours, and the next line.
func (a *actionsChores) drops(printed, text, next string) bool {
	title := a.title
	a.title = ""
	switch {
	case strings.HasPrefix(text, "##[group]Run "):
		a.title, a.inScript = strings.Clone(text[len("##[group]Run "):]), false
	case strings.HasPrefix(printed, "\x1b[36;1m"): // the script, whose first line is the title
		repeats := text == title && text != ""
		a.inScript = a.inScript || !repeats
		return repeats
	case text == "##[endgroup]":
		// Without colours, nothing else parts a script from what it printed.
		parts := a.inScript
		a.inScript = false
		return !parts
	case strings.HasPrefix(text, "[command]"):
		following, _ := parseCILine(next)
		return isCheckoutCommand(text) && !scan.ReadsLikeError(following.text)
	}
	return isActionsChore(text)
}

func isActionsChore(text string) bool {
	switch text {
	case "shell: /usr/bin/bash -e {0}", "Hosted Compute Agent",
		"##[group]Getting Git version info", "##[group]Initializing the repository", "##[group]Setting up auth",
		"##[group]Disabling automatic garbage collection", "##[group]Determining the checkout info",
		"##[group]Fetching the repository", "##[group]Checking out the ref",
		"Prepare workflow directory", "Prepare all required actions", "Getting action download info",
		"Adding repository directory to the temporary git global config as a safe directory",
		"Removing SSH command configuration", "Removing HTTP extra header",
		"Removing includeIf entries pointing to credentials config files",
		"http.https://github.com/.extraheader", "Cleaning up orphan processes":
		return true
	}
	actionPassed := strings.HasPrefix(text, "##[end-action ") && strings.Contains(text, ";outcome=success")
	isPath := strings.HasPrefix(text, "/") && !strings.Contains(text, " ")
	isCredentials := isPath && strings.Contains(text, "_temp/git-credentials-")
	return actionPassed || isCredentials || scan.HasEnds(text, "Copying '", "/.gitconfig'") ||
		scan.HasAnyPrefix(text, "Temporarily overriding HOME='", "Removing credentials config '", "includeif.gitdir:",
			"Included Software: https://github.com/actions/", "Image Release: https://github.com/actions/",
			"Worker ID: {")
}

// isCheckoutCommand reports the git commands with which checkout sets up and
// removes its credentials.
func isCheckoutCommand(command string) bool {
	_, args, ok := strings.Cut(command, "/git ")
	if !ok {
		_, args, _ = strings.Cut(command, `\git.exe" `)
	}
	return args == "version" || args == "sparse-checkout disable" ||
		scan.HasAnyPrefix(args, "config --local ", "config --global --add safe.directory ", "config --file ",
			`submodule foreach --recursive sh -c "git config --local `,
			`submodule foreach --recursive "sh -c \"git config --local `,
			"submodule foreach --recursive git config --local ")
}
