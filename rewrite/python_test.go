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
		"poetry -C api install":         "poetry",
		"python -m tox -e lint":         "tox",
		"poetry run pytest":             "pytest",

		"coverage run --source shop -m pytest -q": "pytest",
		"python -m coverage run -m unittest":      "unittest",
		"poetry run coverage run -m pytest":       "pytest",
		"coverage run -m pytest --pdb":            "",
		"coverage run serve.py":                   "",

		"apt-get install jq": "",
		"pytest --pdb":       "",
		"tox -c a.ini exec":  "",
		"ruff server":        "",
		"uv --version":       "",
		"uv run python":      "",
	} {
		if got := Lookup(strings.Fields(line)).Tool; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
