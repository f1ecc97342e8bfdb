package rewrite

var jsRows = []Row{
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

	{Words: "npm|pnpm|yarn|bun install|i|ci|add|update|up|upgrade|remove|rm|uninstall", Tool: "js-install", interactive: "-i --interactive"},
}
