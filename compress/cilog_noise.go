package compress

import "strings"

// isActionsChore reports what the runner and actions/checkout print in every
// job. It goes line by line, never by group, since grep may have taken a
// group's end. next is the following line: a command that failed stays.
func isActionsChore(text, next string) bool {
	if command, ok := strings.CutPrefix(text, "[command]"); ok {
		return isCheckoutCommand(command) && !readsLikeError(next)
	}
	switch text {
	case "##[endgroup]", "shell: /usr/bin/bash -e {0}", "Hosted Compute Agent",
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
	return hasAnyPrefix(text, "Temporarily overriding HOME='", "Removing credentials config '", "includeif.gitdir:",
		"Included Software: https://github.com/actions/", "Image Release: https://github.com/actions/", "Worker ID: {") ||
		strings.HasPrefix(text, "##[end-action ") && strings.Contains(text, ";outcome=success") ||
		strings.HasPrefix(text, "Copying '") && strings.HasSuffix(text, "/.gitconfig'") ||
		strings.HasPrefix(text, "/") && strings.Contains(text, "_temp/git-credentials-") && !strings.Contains(text, " ")
}

// isCheckoutCommand reports the git commands with which checkout sets up and
// removes its credentials.
func isCheckoutCommand(command string) bool {
	_, args, ok := strings.Cut(command, "/git ")
	if !ok {
		_, args, _ = strings.Cut(command, `\git.exe" `)
	}
	return args == "version" || args == "sparse-checkout disable" ||
		hasAnyPrefix(args, "config --local ", "config --global --add safe.directory ", "config --file ",
			`submodule foreach --recursive sh -c "git config --local `, `submodule foreach --recursive "sh -c \"git config --local `,
			"submodule foreach --recursive git config --local ")
}
