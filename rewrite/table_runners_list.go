package rewrite

// Scripts and tasks are named by their project, so these lists go by custom.
const (
	endingScripts = "test|t|build|lint|typecheck|type-check|check|format|fmt|e2e|coverage|verify"
	serverScripts = "dev|start|serve|server|watch|preview|storybook"
)

var runnersRows = []Row{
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
}
