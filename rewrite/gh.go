package rewrite

import (
	"slices"
	"strings"
)

// ghFetchesFile reports whether argv has gh print a file of a repository or a gist.
func ghFetchesFile(argv []string) bool {
	return matchesAny([]string{"gh gist view", "gh repo read-file"}, argv) || ghAPIHas(argv, func(arg string) bool {
		acceptsRaw := strings.Contains(arg, "application/vnd.github") && strings.Contains(arg, ".raw")
		return acceptsRaw || strings.Contains(arg, "@base64d")
	})
}

// ghFetchesToken reports whether argv has gh print a stored token, or ask the API for a new one.
func ghFetchesToken(argv []string) bool {
	if _, args, ok := match("gh config get", argv); ok {
		return slices.Contains(args, "oauth_token")
	}
	const endpoints = "token access_tokens registration-token remove-token generate-jitconfig conversions"
	return ghAPIHas(argv, func(arg string) bool { return strings.Contains(arg, "/") && in(endpoints, base(arg)) })
}

func ghAPIHas(argv []string, test func(arg string) bool) bool {
	_, args, ok := match("gh api", argv)
	return ok && slices.ContainsFunc(args, test)
}
