package github

import (
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/rtk/rtk/compress/internal/shape/jsonfold"
)

const (
	resultsCut = "checks' or steps' details"
	// minQuietResults is the fewest uneventful checks or steps that are shortened.
	// One or two were probably picked out to be read.
	minQuietResults = 3
)

func isRollupCheck(v jsonfold.Value) bool {
	return v.Has("__typename", "startedAt") && (v.Has("context", "state", "targetUrl") ||
		v.Has("name", "conclusion", "status", "detailsUrl", "workflowName", "completedAt"))
}

func isJobStep(v jsonfold.Value) bool {
	timed := len(v.Keys) == 6 && (v.Has("startedAt", "completedAt") || v.Has("started_at", "completed_at"))
	return (timed || len(v.Keys) == 4) && v.Has("number", "name", "status", "conclusion")
}

// quietOutcome returns the field that says that a check or step passed, was
// skipped or is a step still to come, as key=value. For any other it returns "".
func quietOutcome(v jsonfold.Value) string {
	isStep := isJobStep(v)
	if !isStep && !isRollupCheck(v) {
		return ""
	}
	for _, key := range []string{"conclusion", "state", "status"} {
		switch outcome := v.Get(key); strings.ToLower(outcome.Text()) {
		case "success", "skipped":
			return key + "=" + outcome.Raw
		case "pending", "queued":
			if isStep {
				return key + "=" + outcome.Raw
			}
		}
	}
	return ""
}

// foldResults keeps the checks or steps that failed or are running, and after
// them names the rest by outcome. Steps that passed are only counted.
func (p *pruner) foldResults(key string, items []jsonfold.Value) []jsonfold.Value {
	areResults := len(items) >= minQuietResults && (key == "steps" || isRollupCheck(items[0]))
	if !areResults || p.asked("detailsUrl", "targetUrl", "startedAt", "completedAt", "started_at", "completed_at") {
		return items
	}
	workflowOf, ambiguous := map[string]string{}, map[string]bool{}
	for _, item := range items {
		name, workflow := item.Get("name").Raw, item.Get("workflowName").Raw
		if other, seen := workflowOf[name]; seen && other != workflow {
			ambiguous[name] = true
		}
		workflowOf[name] = workflow
	}
	var kept []jsonfold.Value
	var outcomes []string
	names := map[string][]string{}
	for _, item := range items {
		outcome := quietOutcome(item)
		if outcome == "" {
			kept = append(kept, item)
			continue
		}
		if !slices.Contains(outcomes, outcome) {
			outcomes = append(outcomes, outcome)
		}
		name := item.Get("name").Raw + item.Get("context").Raw
		if workflow := item.Get("workflowName"); ambiguous[name] && workflow.Text() != "" {
			name += " in " + workflow.Raw
		}
		names[outcome] = append(names[outcome], name)
	}
	quiet := len(items) - len(kept)
	if quiet < minQuietResults {
		return items
	}
	p.results += quiet
	noun := "check"
	if key == "steps" {
		noun = "step"
	}
	for _, outcome := range outcomes {
		remark := english.Plural(len(names[outcome]), noun, "") + " with " + outcome
		if outcome != `conclusion="success"` || p.asked("steps") {
			remark += ": " + strings.Join(names[outcome], ",")
		}
		kept = append(kept, jsonfold.Value{Kind: jsonfold.Remark, Raw: remark})
	}
	return kept
}
