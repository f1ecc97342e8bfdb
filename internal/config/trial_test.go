package config

import (
	"strings"
	"testing"
)

func TestTrialShare(t *testing.T) {
	t.Setenv("RTK_TRIAL", "")
	for text, want := range map[string]float64{"0.2": 0.2, "0": 0, "1": 1, "5e-2": 0.05} {
		c := defaults("config.toml")
		if err := c.apply([]byte("trial = " + text)); err != nil || c.Trial != want {
			t.Errorf("trial = %s: %v, %v", text, c.Trial, err)
		}
	}
	for _, text := range []string{"20", "-0.1", "nan", "inf", `"0.2"`, "true", "[0.2]"} {
		err := defaults("config.toml").apply([]byte("trial = " + text))
		if err == nil || !strings.Contains(err.Error(), "config.toml:1: trial must be a number from 0 to 1") {
			t.Errorf("trial = %s: %v", text, err)
		}
	}
}
