package rules

import (
	"errors"
	"fmt"

	"github.com/pelletier/go-toml/v2"
)

// DecodeTOML is [toml.Unmarshal], with the line in its error.
func DecodeTOML(data []byte, v any) error {
	err := toml.Unmarshal(data, v)
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := at.Position()
		return fmt.Errorf("line %d: %w", line, err)
	}
	return err
}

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
	if err := DecodeTOML(data, &requirements); err != nil {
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
