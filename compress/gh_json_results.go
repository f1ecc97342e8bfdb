package compress

import (
	"slices"
	"strconv"
	"strings"
)

const (
	ghResultsCut = "checks' or steps' details"
	// minQuietResults is the fewest uneventful checks or steps that are shortened.
	// One or two were probably picked out to be read.
	minQuietResults = 3
)

func isRollupCheck(v jsonValue) bool {
	return v.has("__typename", "startedAt") &&
		(v.has("name", "conclusion", "status", "detailsUrl", "workflowName", "completedAt") || v.has("context", "state", "targetUrl"))
}

func isJobStep(v jsonValue) bool {
	timed := len(v.keys) == 6 && (v.has("startedAt", "completedAt") || v.has("started_at", "completed_at"))
	return (timed || len(v.keys) == 4) && v.has("number", "name", "status", "conclusion")
}

// quietOutcome returns the field that says that a check or step passed, was
// skipped or is a step still to come, as key=value. For any other it returns "".
func quietOutcome(v jsonValue) string {
	isStep := isJobStep(v)
	if !isStep && !isRollupCheck(v) {
		return ""
	}
	for _, key := range []string{"conclusion", "state", "status"} {
		switch outcome := v.get(key); strings.ToLower(outcome.text()) {
		case "success", "skipped":
			return key + "=" + outcome.raw
		case "pending", "queued":
			if isStep {
				return key + "=" + outcome.raw
			}
		}
	}
	return ""
}

// foldResults keeps the checks or steps that failed or are running, and after
// them names the rest by outcome. Steps that passed are only counted.
func (p *ghPruner) foldResults(key string, items []jsonValue) []jsonValue {
	if len(items) < minQuietResults || key != "steps" && !isRollupCheck(items[0]) ||
		p.asked("detailsUrl", "targetUrl", "startedAt", "completedAt", "started_at", "completed_at") {
		return items
	}
	workflowOf, ambiguous := map[string]string{}, map[string]bool{}
	for _, item := range items {
		name, workflow := item.get("name").raw, item.get("workflowName").raw
		if other, seen := workflowOf[name]; seen && other != workflow {
			ambiguous[name] = true
		}
		workflowOf[name] = workflow
	}
	var kept []jsonValue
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
		name := item.get("name").raw + item.get("context").raw
		if workflow := item.get("workflowName"); ambiguous[name] && workflow.text() != "" {
			name += " in " + workflow.raw
		}
		names[outcome] = append(names[outcome], name)
	}
	quiet := len(items) - len(kept)
	if quiet < minQuietResults {
		return items
	}
	p.results += quiet
	for _, outcome := range outcomes {
		remark := strconv.Itoa(len(names[outcome])) + " with " + outcome
		if outcome != `conclusion="success"` || p.asked("steps") {
			remark += ": " + strings.Join(names[outcome], ",")
		}
		kept = append(kept, jsonValue{kind: jsonRemark, raw: remark})
	}
	return kept
}
