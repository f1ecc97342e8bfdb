package rules

import (
	"fmt"

	"github.com/rtk/rtk/internal/host"
)

// parseRequirements reads the rules of an administrator's requirements.toml.
func parseRequirements(data []byte) (rules []Rule, err error) {
	var requirements struct {
		Rules struct {
			PrefixRules []struct {
				Decision string
				Pattern  []struct {
					Token *string
					AnyOf []string `toml:"any_of"`
				}
			} `toml:"prefix_rules"`
		}
	}
	if err := host.DecodeTOML(data, &requirements); err != nil {
		return nil, err
	}
	for i, entry := range requirements.Rules.PrefixRules {
		rule := Rule{Decision: entry.Decision}
		for _, word := range entry.Pattern {
			if word.Token != nil {
				word.AnyOf = append(word.AnyOf, *word.Token)
			}
			rule.pattern = append(rule.pattern, word.AnyOf)
		}
		if !rule.complete() {
			return nil, fmt.Errorf("prefix rule %d: %w", i+1, errPattern)
		}
		rules = append(rules, rule)
	}
	return rules, nil
}
