package rewrite

import (
	"slices"
	"strings"
)

// reserved are the commands whose compressor comes before a user's filter, in the
// notation of a [Row]. The list is closed: people have filters for any other
// command, and a new row must not take it from them.
var reserved = []string{
	"ls|tree|find|fd|fdfind|grep|egrep|fgrep|rg|diff|jq|gojq|jaq|aws|journalctl|ps|df|du|curl|wget",
	"git ls-files|grep|status|diff|log|show|reflog|branch|blame|push|fetch|clone|pull",
	"git add|commit|stash|checkout|switch|merge|cherry-pick|revert|rebase",
	"git ls-tree --name-only",

	"gh api",
	"gh pr view|list|status|checks|diff",
	"gh issue|discussion view|list|status",
	"gh run view|watch",
	"gh run|repo|release|workflow|label|cache list",
	"gh release view",
	"gh repo view --json",
	"gh search code|commits|issues|prs|repos",

	"just|task|turbo|nx",
	"hk check|fix|run",
	"pre-commit run",
	"mise run|r|install|i",

	"gotestsum|rustc",
	"go test|build|vet|run|install|get|generate",
	"go mod tidy|download|vendor",
	"golangci-lint run",
	"cargo build|b|check|c|clippy|test|t|bench|run|r|doc|d|fix|fmt",
	"cargo install|add|remove|update|fetch|package|generate-lockfile|watch",
	"cargo nextest run|r",

	"vitest|jest|mocha|tsc|tsgo|vue-tsc|eslint|tsup",
	"npm|pnpm|yarn|bun run|run-script|test|dev|start|serve|server|watch|preview|storybook",
	"npm|pnpm|yarn|bun install|i|ci|add|update|up|upgrade|remove|rm|uninstall",
	"npm t",
	"pnpm|yarn t|build|lint|typecheck|type-check|check|format|fmt|e2e|coverage|verify|jest|eslint",
	"pnpm|yarn|bun vitest|tsc",
	"pnpm|yarn playwright test",
	"yarn workspaces run|foreach",
	"bun --filter|-F",
	"node|tsx --test",
	"playwright test",
	"biome check|lint|format|ci",
	"prettier -w|--write",
	"vite|astro|next build",
	"esbuild --outdir|--outfile",

	"pytest|py.test|unittest|mypy|pyright|shellcheck|rspec",
	"ruff check|format",
	"pip|pip3 install",
	"uv sync|add|remove|lock",
	"uv pip install|sync|uninstall",
	"uv tool install|upgrade",
	"apt|apt-get update",
	"apt|apt-get install|remove|upgrade -y|--yes|--assume-yes",

	"mvn|mvnw|gradle|gradlew|javac|cc|c++|gcc|g++|clang|clang++|make|gmake|cmake|ninja|ctest",

	"docker ps|images|logs|build|pull|push",
	"docker container|image|network|volume ls|list",
	"docker container logs",
	"docker buildx|image build",
	"docker compose ps|ls|images|logs|build|pull|down|start|stop|up",
	"docker-compose ps|ls|images|logs|build|pull|down|start|stop|up",
	"kubectl get|events|describe|logs",
	"terraform|tofu init|plan|validate|apply|destroy",
}

// reservingLaunchers are those behind which a reserved command is still reserved.
// So is it behind python -m. This list is closed too.
var reservingLaunchers = []string{
	"npx|bunx|pnpx|uvx", "npm|pnpm|yarn|bun exec|dlx|x", "uv|poetry|pipenv|pdm|pipx run", "uv tool run",
	"bundle exec", "go tool", "mise exec|x",
}

// openRunners are left to filters even where they run a reserved command that has no end.
var openRunners = []string{
	"docker|podman compose run", "docker-compose|podman-compose run", "podman compose exec", "podman-compose exec",
}

// ForFilter returns c as a user's filter reads it: Name is the program that was typed,
// Args are all its arguments, and there is no Tool. It returns false for
// the commands, such as git status and make, whose compressor comes before any filter.
func (c Command) ForFilter() (Command, bool) {
	argv := c.words()
	if len(argv) == 0 || isReserved(argv, 0) {
		return Command{}, false
	}
	c.Tool, c.Name, c.Args, c.Typed = "", argv[0], argv[1:], nil
	c.Follow = c.Follow && !followsUnreserved(argv, 0)
	return c, true
}

func (c Command) words() []string {
	if c.Typed != nil {
		return c.Typed
	}
	return append(strings.Fields(c.Name), c.Args...)
}

// withTyped records argv, if a filter may serve it and f does not spell it out.
func (f found) withTyped(argv []string) found {
	f.Typed = nil
	if len(argv) == 0 {
		return f
	}
	typed := append([]string{base(argv[0])}, argv[1:]...)
	if !slices.Equal(typed, f.words()) && !isReserved(typed, 0) {
		f.Typed = typed
	}
	return f
}

func isReserved(argv []string, depth int) bool {
	if len(argv) == 0 || depth > maxScriptDepth {
		return false
	}
	if matchesAny(reserved, argv) {
		return true
	}
	runsModule := isPython(argv[0]) && slices.Contains(argv, "-m")
	if !runsModule && !matchesAny(reservingLaunchers, argv) {
		return false
	}
	inner := unwrap(launched(argv))
	row, _, _ := bestRow(inner)
	exempted := row != nil && row.Tool == ""
	return !exempted && isReserved(inner, depth+1)
}

// followsUnreserved reports whether argv has no end by the word of a row that leaves it to filters.
func followsUnreserved(argv []string, depth int) bool {
	if len(argv) == 0 || depth > maxScriptDepth || programName(argv[0]) == "tail" || isReserved(argv, 0) {
		return false
	}
	if matchesAny(openRunners, argv) {
		return true
	}
	if inner := unwrap(behind(slices.Concat(carriers, containers, remotes), argv)); len(inner) > 0 {
		return followsUnreserved(inner, depth+1)
	}
	return lookup(argv, 0).Follow
}
