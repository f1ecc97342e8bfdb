package rewrite

var pythonRows = []Row{
	{Words: "pytest|py.test", Tool: "pytest", follow: "-f --looponfail", interactive: "--pdb --trace"},
	{Words: "unittest", Tool: "unittest"},
	{Words: "ruff check", Tool: "ruff", follow: "-w --watch"},
	{Words: "ruff format", Tool: "ruff"},
	{Words: "mypy", Tool: "mypy", interactive: "--install-types --pdb"},
	{Words: "pyright", Tool: "pyright", follow: "-w --watch"},
	{Words: "shellcheck", Tool: "shellcheck"},
	{Words: "rspec", Tool: "rspec"},

	{Words: "pip|pip3 install", Tool: "pip"},
	{Words: "uv sync|add|remove|lock", Tool: "uv"},
	{Words: "uv pip install|sync|uninstall", Tool: "uv"},
	{Words: "uv tool install|upgrade", Tool: "uv"},
	{Words: "apt|apt-get update", Tool: "apt"},
	// Without -y, apt asks questions.
	{Words: "apt|apt-get install|remove|upgrade -y|--yes|--assume-yes", Tool: "apt"},
}
