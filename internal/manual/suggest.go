package manual

import "strings"

// Suggest returns what to type after rtk in place of word, or "" if word is like none of the commands.
func Suggest(word string, commands []string) string {
	switch word { // what other programs call it
	case "setup":
		return "init -g"
	case "uninstall":
		return "init -g --uninstall"
	case "status":
		return "doctor"
	case "stats":
		return "gain"
	case "version":
		return "--version"
	}
	const shortest = 3 // a shorter word is like too many
	if len(word) < shortest {
		return ""
	}
	for _, command := range commands {
		if strings.HasPrefix(command, word) || oneSlipApart(strings.ToLower(word), command) {
			return command
		}
	}
	return ""
}

// oneSlipApart reports whether two words differ by at most one wrong, missing or extra letter, or one swap.
func oneSlipApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	swapped := len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
	return swapped || len(a) <= 1 && len(b) <= 1
}
