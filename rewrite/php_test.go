package rewrite

import (
	"strings"
	"testing"
)

func TestPHPAndElixirCommandsFindTheirCompressor(t *testing.T) {
	for line, want := range map[string]string{
		"./vendor/bin/phpunit --testdox":               "phpunit",
		"php8.2 -d memory_limit=1G vendor/bin/phpunit": "phpunit",
		"composer exec -- phpunit":                     "phpunit",
		"php composer.phar install":                    "composer",
		"composer -d api run-script test:unit":         "composer",
		"env MIX_ENV=test mix compile":                 "mix",

		"php bin/make":               "",
		"php -S localhost:8000":      "",
		"php":                        "",
		"composer update -i":         "",
		"composer run dev":           "",
		"mix phx.server":             "",
		"mix test.watch":             "",
		"mix test --listen-on-stdin": "",
		"iex -S mix test":            "",
	} {
		if got := Lookup(strings.Fields(line)).Tool; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
