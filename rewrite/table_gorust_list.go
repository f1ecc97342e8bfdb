package rewrite

var gorustRows = []Row{
	{Words: "go test|build|vet|run|install|get|generate", Tool: "go"},
	{Words: "go mod tidy|download|vendor", Tool: "go"},
	{Words: "gotestsum", Tool: "gotestsum", follow: "--watch"},
	{Words: "golangci-lint run", Tool: "golangci-lint"},

	{Words: "cargo build|b|check|c|clippy|test|t|bench|run|r|doc|d|fix|fmt", Tool: "cargo"},
	{Words: "cargo install|add|remove|update|fetch|package|generate-lockfile", Tool: "cargo"},
	{Words: "cargo watch", Tool: "cargo", follow: always},
	{Words: "cargo nextest run|r", Tool: "nextest"},
	{Words: "rustc", Tool: "cargo"},
}
