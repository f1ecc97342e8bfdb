package rewrite

import (
	"strings"
	"testing"
)

func TestPythonCommandsFindTheirCompressor(t *testing.T) {
	for line, want := range map[string]string{
		"uv run pytest -q":              "pytest",
		".venv/bin/python -m unittest":  "unittest",
		"python3 -m pip install ledger": "pip",
		"uv pip install ledger":         "uv",
		"bundle exec rspec":             "rspec",
		"apt-get install -y jq":         "apt",

		"apt-get install jq": "",
		"pytest --pdb":       "",
		"ruff server":        "",
		"uv --version":       "",
		"uv run python":      "",
	} {
		if got := Lookup(strings.Fields(line)).Tool; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
