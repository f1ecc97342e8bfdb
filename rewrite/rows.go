package rewrite

// Scripts and tasks are named by their project, so these lists go by custom.
const (
	endingScripts = "test|t|build|lint|typecheck|type-check|check|format|fmt|e2e|coverage|verify"
	serverScripts = "dev|start|serve|server|watch|preview|storybook"
)

const (
	packageChanges = "install|i|ci|add|update|up|upgrade|remove|rm|uninstall"
	commitAsks     = "-p --patch --interactive -e --edit -c --reedit-message"
)

// The matching row with the most words wins, so order is only for the reader.
// A flag that takes a value before a subcommand belongs in globalFlags.
var table = []Row{
	// Files and git
	{Words: "ls", Tool: "ls", reports: true},
	{Words: "tree", Tool: "tree", reports: true},
	{Words: "find", Tool: "paths", reports: true, interactive: "-ok -okdir"},
	{Words: "fd|fdfind", Tool: "paths", reports: true},
	{Words: "rg --files", Tool: "paths", reports: true},
	{Words: "grep|egrep|fgrep|rg", Tool: "grep", reports: true, quiet: "-q --quiet"},
	{Words: "diff", Tool: "diff", reports: true},

	{Words: "git ls-files", Tool: "paths", reports: true},
	{Words: "git ls-tree --name-only", Tool: "paths", reports: true},
	{Words: "git grep", Tool: "grep", reports: true, quiet: "-q --quiet", interactive: "-O --open-files-in-pager"},
	{Words: "git status", Tool: "git-status", reports: true},
	{Words: "git diff", Tool: "diff", reports: true, quiet: "--quiet"},
	{Words: "git log|show|reflog", Tool: "git-log", reports: true},
	{Words: "git branch", Tool: "git-branch", reports: true, interactive: "--edit-description"},
	{Words: "git blame", Tool: "git-blame", reports: true},
	{Words: "git push|fetch|clone", Tool: "git-remote", reports: true},
	{Words: "git pull", Tool: "git-remote", reports: true, interactive: "-e --edit --rebase=i --rebase=interactive"},
	{Words: "git add", Tool: "git-change", reports: true, interactive: "-p --patch -i --interactive -e --edit"},
	{Words: "git commit", Tool: "git-change", reports: true, interactive: commitAsks},
	{Words: "git stash|checkout|switch", Tool: "git-change", reports: true, interactive: "-p --patch"},
	{Words: "git stash show", Tool: "diff", reports: true},
	{Words: "git merge|cherry-pick|revert", Tool: "git-change", reports: true, interactive: "-e --edit"},
	{Words: "git rebase", Tool: "git-change", reports: true, interactive: "-i --interactive --edit-todo"},

	// Task runners
	{Words: "npm|pnpm|yarn|bun run|run-script", Tool: "task-runner", follow: "--watch"},
	{Words: "npm|pnpm|yarn|bun run|run-script " + serverScripts, Tool: "task-runner", follow: always},
	{Words: "npm test|t", Tool: "task-runner", follow: "--watch"},
	{Words: "npm|pnpm|yarn|bun " + serverScripts, Tool: "task-runner", follow: always},
	{Words: "pnpm|yarn " + endingScripts, Tool: "task-runner", follow: "--watch"},
	{Words: "yarn workspaces run|foreach", Tool: "task-runner"},
	{Words: "bun --filter|-F", Tool: "task-runner", follow: "--watch"},
	{Words: "mise run|r", Tool: "task-runner", interactive: "-r --raw"},
	{Words: "mise run|r " + serverScripts, Tool: "task-runner", follow: always, interactive: "-r --raw"},
	{Words: "just", Tool: "task-runner", interactive: "--choose -e --edit"},
	{Words: "task|turbo|nx", Tool: "task-runner", follow: "--watch"},
	{Words: "just|task|turbo|nx " + serverScripts, Tool: "task-runner", follow: always},
	{Words: "turbo run " + serverScripts, Tool: "task-runner", follow: always},
	{Words: "hk check|fix|run", Tool: "hk"},
	{Words: "pre-commit run", Tool: "pre-commit"},
	{Words: "mise install|i", Tool: "mise-install", interactive: "--raw"},

	// GitHub and JSON
	{Words: "gh api", Tool: "gh", reports: true},
	{Words: "gh pr view|list|status|checks", Tool: "gh", reports: true, interactive: "-w --web"},
	{Words: "gh pr diff", Tool: "diff", reports: true, interactive: "-w --web"},
	{Words: "gh issue|discussion view|list|status", Tool: "gh", reports: true, interactive: "-w --web"},
	{Words: "gh run view|watch", Tool: "gh", reports: true, interactive: "-w --web"},
	{Words: "gh run list", Tool: "gh", reports: true},
	{Words: "gh repo|release|workflow|label|cache list", Tool: "gh", reports: true, interactive: "-w --web"},
	{Words: "gh release view", Tool: "gh", reports: true, interactive: "-w --web"},
	{Words: "gh repo view --json", Tool: "gh", reports: true},
	{Words: "gh search code|commits|issues|prs|repos", Tool: "gh", reports: true, interactive: "-w --web"},

	{Words: "jq|gojq|jaq", Tool: "json", reports: true, follow: "--unbuffered"},
	{Words: "aws", Tool: "json", reports: true, follow: "--follow", interactive: "--cli-auto-prompt"},
	// These talk to a person, or move files and report as they go.
	{Words: "aws configure|login|sso|help|s3"},
	{Words: "aws ssm start-session"},
	{Words: "aws ecs execute-command"},
	{Words: "aws ec2-instance-connect ssh|open-tunnel"},
	{Words: "aws logs start-live-tail", Tool: "json", reports: true, follow: always},

	// Go and Rust
	{Words: "go test|build|vet|run|install|get|generate", Tool: "go"},
	{Words: "go mod tidy|download|vendor", Tool: "go"},
	{Words: "gotestsum", Tool: "gotestsum", follow: "--watch"},
	{Words: "golangci-lint run", Tool: "golangci-lint"},

	{Words: "cargo build|b|check|c|clippy|test|t|bench|run|r|doc|d|fix|fmt", Tool: "cargo"},
	{Words: "cargo install|add|remove|update|fetch|package|generate-lockfile", Tool: "cargo"},
	{Words: "cargo watch", Tool: "cargo", follow: always},
	{Words: "cargo nextest run|r", Tool: "nextest"},
	{Words: "rustc", Tool: "cargo"},

	// JavaScript
	{Words: "vitest", Tool: "vitest", follow: "-w --watch --ui"},
	{Words: "vitest watch|dev", Tool: "vitest", follow: always},
	{Words: "vitest init"},
	{Words: "pnpm|yarn|bun vitest", Tool: "vitest", follow: "-w --watch --ui"},
	{Words: "jest", Tool: "jest", interactive: "--watch --watchAll --init"},
	{Words: "pnpm|yarn jest", Tool: "jest", interactive: "--watch --watchAll --init"},
	{Words: "mocha", Tool: "mocha", follow: "-w --watch"},
	{Words: "node|tsx --test", Tool: "node-test", follow: "--watch"},
	{Words: "bun test", Tool: "bun-test", follow: "--watch --hot"},
	{Words: "playwright test", Tool: "playwright", interactive: "--ui --debug"},
	{Words: "pnpm|yarn playwright test", Tool: "playwright", interactive: "--ui --debug"},

	{Words: "tsc|tsgo|vue-tsc", Tool: "tsc", follow: "-w --watch", interactive: "--lsp"},
	{Words: "pnpm|yarn|bun tsc", Tool: "tsc", follow: "-w --watch", interactive: "--lsp"},
	{Words: "eslint", Tool: "eslint", interactive: "--init --inspect-config --mcp"},
	{Words: "pnpm|yarn eslint", Tool: "eslint", interactive: "--init --inspect-config --mcp"},
	{Words: "biome check|lint|format|ci", Tool: "biome", follow: "--watch"},
	{Words: "prettier -w|--write", Tool: "prettier"},
	{Words: "vite build", Tool: "bundler", follow: "-w --watch"},
	{Words: "tsup", Tool: "bundler", follow: "--watch"},
	{Words: "esbuild --outdir|--outfile", Tool: "bundler", follow: "--watch --serve"},
	{Words: "astro build", Tool: "astro"},
	{Words: "next build", Tool: "next"},
	{Words: "webpack|webpack-cli", Tool: "webpack", follow: "-w --watch"},
	{Words: "webpack|webpack-cli serve|server|s|watch|w|init|create|new|loader|plugin|help"},
	{Words: "deno test|check|lint", Tool: "deno", follow: "--watch", interactive: "--inspect-brk --inspect-wait"},
	{Words: "deno task", Tool: "task-runner", follow: "--watch"},
	{Words: "deno task " + serverScripts, Tool: "task-runner", follow: always},

	{Words: "npm|pnpm|yarn|bun " + packageChanges, Tool: "js-install", interactive: "-i --interactive"},

	// Python, Ruby and system packages
	{Words: "pytest|py.test", Tool: "pytest", follow: "-f --looponfail", interactive: "--pdb --trace"},
	{Words: "unittest", Tool: "unittest"},
	{Words: "tox", Tool: "tox"},
	{Words: "tox config|c|list|l|exec|e|quickstart|q|schema"},
	{Words: "ruff check", Tool: "ruff", follow: "-w --watch"},
	{Words: "ruff format", Tool: "ruff"},
	{Words: "mypy", Tool: "mypy", interactive: "--install-types --pdb"},
	{Words: "pyright", Tool: "pyright", follow: "-w --watch"},
	{Words: "shellcheck", Tool: "shellcheck"},
	{Words: "rspec", Tool: "rspec"},
	{Words: "minitest", Tool: "minitest"},
	{Words: "rake|rails test:watch"},
	{Words: "rake test", Tool: "minitest"},
	{Words: "rails test|t", Tool: "minitest"},
	{Words: "rubocop", Tool: "rubocop", interactive: "--lsp --mcp --server --start-server --restart-server"},
	{Words: "bundle install|update|add", Tool: "bundle"},

	{Words: "pip|pip3 install", Tool: "pip"},
	{Words: "uv sync|add|remove|lock", Tool: "uv"},
	{Words: "uv pip install|sync|uninstall", Tool: "uv"},
	{Words: "uv tool install|upgrade", Tool: "uv"},
	{Words: "poetry install|sync|add|remove|update", Tool: "poetry"},
	{Words: "apt|apt-get update", Tool: "apt"},
	// Without -y, apt asks questions.
	{Words: "apt|apt-get install|remove|upgrade -y|--yes|--assume-yes", Tool: "apt"},

	// PHP and Elixir
	{Words: "phpunit|phpunit.phar|simple-phpunit", Tool: "phpunit", interactive: "--generate-configuration"},
	{Words: "composer|composer.phar install|i|update|u|upgrade|require|remove", Tool: "composer",
		interactive: "-i --interactive"},
	{Words: "composer|composer.phar test|tests", Tool: "composer"},
	{Words: "composer|composer.phar run|run-script test|tests", Tool: "composer"},
	{Words: "mix test|compile|deps.compile", Tool: "mix", interactive: "--listen-on-stdin -b --breakpoints"},

	// C, C++ and Java
	{Words: "mvn|mvnw", Tool: "mvn"},
	{Words: "mvn|mvnw spring-boot:run|quarkus:dev|jetty:run|exec:java", Tool: "mvn", follow: always},
	{Words: "mvn|mvnw archetype:generate|release:prepare", Tool: "mvn", interactive: always},
	{Words: "gradle|gradlew", Tool: "gradle", follow: "-t --continuous"},
	{Words: "gradle|gradlew run|bootRun|quarkusDev", Tool: "gradle", follow: always},
	{Words: "gradle|gradlew init", Tool: "gradle", interactive: always},
	{Words: "javac", Tool: "javac"},
	{Words: "cc|c++|gcc|g++|clang|clang++", Tool: "cc"},
	{Words: "make|gmake", Tool: "make"},
	{Words: "make|gmake run|" + serverScripts, Tool: "make", follow: always},
	{Words: "make|gmake config|menuconfig|nconfig|oldconfig|shell", Tool: "make", interactive: always},
	{Words: "cmake|ninja", Tool: "cmake"},
	{Words: "cmake -E"},
	{Words: "ninja -t"},
	{Words: "ctest", Tool: "ctest"},
	{Words: "bazel|bazelisk build|test", Tool: "bazel"},

	// .NET, Swift and Xcode
	{Words: "dotnet build|test|restore|publish|pack", Tool: "dotnet", interactive: "--interactive"},
	{Words: "swift build|test", Tool: "swift", interactive: "--debugger"},
	{Words: "xcodebuild", Tool: "xcodebuild", interactive: "-license -runFirstLaunch"},

	// Containers, clusters and the system
	{Words: "docker ps|images", Tool: "docker-table", reports: true},
	{Words: "docker container|image|network|volume ls|list", Tool: "docker-table", reports: true},
	{Words: "docker compose ps|ls|images", Tool: "docker-table", reports: true},
	{Words: "docker-compose ps|ls|images", Tool: "docker-table", reports: true},
	{Words: "docker logs", Tool: "logs", reports: true, follow: "-f --follow"},
	{Words: "docker compose|container logs", Tool: "logs", reports: true, follow: "-f --follow"},
	{Words: "docker-compose logs", Tool: "logs", reports: true, follow: "-f --follow"},
	{Words: "docker build", Tool: "docker-build"},
	{Words: "docker buildx|compose|image build", Tool: "docker-build"},
	{Words: "docker-compose build", Tool: "docker-build"},
	{Words: "docker pull|push", Tool: "docker-progress"},
	{Words: "docker compose pull|down|start|stop", Tool: "docker-progress"},
	{Words: "docker-compose pull|down|start|stop", Tool: "docker-progress"},
	{Words: "docker compose up", Tool: "docker-progress", follow: always},
	{Words: "docker-compose up", Tool: "docker-progress", follow: always},
	{Words: "docker compose up -d|--detach|--wait", Tool: "docker-progress"},
	{Words: "docker-compose up -d|--detach|--wait", Tool: "docker-progress"},

	{Words: "kubectl get|events", Tool: "kubectl-get", reports: true, follow: "-w --watch --watch-only"},
	{Words: "kubectl describe", Tool: "kubectl-describe", reports: true},
	{Words: "kubectl logs", Tool: "logs", reports: true, follow: "-f --follow"},

	{Words: "terraform|tofu init|plan|validate", Tool: "terraform"},
	{Words: "terraform|tofu apply|destroy", Tool: "terraform", interactive: always},
	{Words: "terraform|tofu apply|destroy -auto-approve|--auto-approve", Tool: "terraform"},

	{Words: "journalctl", Tool: "logs", reports: true, follow: "-f --follow"},
	{Words: "ps", Tool: "ps", reports: true},
	{Words: "ss", Tool: "sockets", reports: true, follow: "-E --events"},
	{Words: "netstat", Tool: "sockets", reports: true, follow: "-c --continuous"},
	{Words: "systemctl list-units|list-unit-files", Tool: "systemctl", reports: true},
	{Words: "systemctl --failed", Tool: "systemctl", reports: true},
	{Words: "df", Tool: "df", reports: true},
	{Words: "du", Tool: "du", reports: true},
	{Words: "curl", Tool: "curl", reports: true, follow: "-N --no-buffer"},
	{Words: "wget", Tool: "wget", reports: true},
}
