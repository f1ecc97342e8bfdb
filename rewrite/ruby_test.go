package rewrite

import (
	"strings"
	"testing"
)

func TestRubyCommandsFindTheirCompressor(t *testing.T) {
	for line, want := range map[string]string{
		"ruby -Itest test/cart_test.rb -v":            "minitest",
		"ruby -w -I lib -rjson test/test_cart.rb":     "minitest",
		"bundle exec ruby -Ilib:test cart_test.rb":    "minitest",
		"bundle exec rake test TEST=test/a_test.rb":   "minitest",
		"bin/rails test:models":                       "minitest",
		"bundle exec rails t test/models/a_test.rb:4": "minitest",
		"ruby bin/rails test":                         "minitest",
		"bundle exec rubocop -a":                      "rubocop",
		"bundle install --local":                      "bundle",
		"bundle update rails":                         "bundle",

		"ruby":                      "",
		"ruby -I":                   "",
		"ruby server.rb a_test.rb":  "",
		"ruby -pe 1 cart_test.rb":   "",
		"ruby -c cart_test.rb":      "",
		"ruby cart_test.rb --help":  "",
		"bin/rails console":         "",
		"bin/rails server -e test":  "",
		"rake db:migrate":           "",
		"rake test:watch":           "",
		"rubocop --lsp":             "",
		"bundle exec irb":           "",
		"bundle exec rails console": "",
	} {
		if got := Lookup(strings.Fields(line)).Tool; got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}
