package decide

import (
	"os"
	"testing"

	"github.com/rtk/rtk/internal/filters"
)

func useFilter(t *testing.T, matchCommand string) {
	t.Setenv("RTK_NO_TOML", "")
	text := "[filters.own]\nmatch_command = '" + matchCommand + "'\n"
	if err := os.WriteFile(filters.UserPath(), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestAFilterTakesThePlaceOfACompressor(t *testing.T) {
	useSettings(t, "")
	const line = "bundle exec rubocop"
	if d := On(callOf(Pipe, line)); d.Reason != "" {
		t.Fatalf("without a filter it is not piped: %s", d.Reason)
	}
	useFilter(t, "^bundle exec rubocop$")
	for _, form := range []Form{Finished, Run} {
		if d := On(callOf(form, line)); d.Custom == nil || d.Commands[0].Tool != "" {
			t.Errorf("form %d: %+v", form, d)
		}
	}
	onTerminal := callOf(Run, line)
	onTerminal.OnTerminal = true
	if d := On(onTerminal); d.Custom == nil {
		t.Errorf("on a terminal: %+v", d)
	}
	if d := On(callOf(Pipe, line)); d.Reason == "" {
		t.Error("it is piped, where the filter cannot tell that it failed")
	}
}

func TestAFilterSeesThroughATransparentPrefix(t *testing.T) {
	useSettings(t, "[hooks]\ntransparent_prefixes = ['bundle exec']\n")
	useFilter(t, "^rubocop")
	if d := On(callOf(Finished, "bundle exec rubocop")); d.Custom == nil {
		t.Errorf("%+v", d)
	}
}
