//go:build e2e

package model

import (
	"fmt"
	"slices"

	"github.com/rtk/rtk/internal/tokens"
)

// SubagentTask marks a subagent's conversation. A Call with a Subagent puts it
// in the argument that becomes the subagent's prompt.
const SubagentTask = "Play the subagent's script."

// script is one conversation's place in its steps.
type script struct {
	id      string // begins each call's ID
	steps   []Step
	calls   []Call
	results []Result
}

// advance returns the call to make and its ID, or nil at the end. It moves on
// only when the last call has its results, so a request that is sent again gets
// the same call again.
func (s *script) advance(shown map[string]Result) (*Call, string) {
	if result, ok := s.lastResult(shown); ok {
		s.results = append(s.results, result)
	}
	next := len(s.results)
	if next == len(s.steps) {
		return nil, ""
	}
	if next == len(s.calls) {
		s.calls = append(s.calls, s.steps[next](slices.Clone(s.results)))
	}
	return &s.calls[next], s.callID(next)
}

func (s *script) lastResult(shown map[string]Result) (Result, bool) {
	step := len(s.results)
	result, ok := shown[s.callID(step)]
	if !ok || step == len(s.calls) {
		return result, false
	}
	result.Call = s.calls[step]
	for i, call := range result.Call.With {
		other, ok := shown[nthID(s.callID(step), i+1)]
		if !ok {
			return result, false
		}
		other.Call = call
		result.With = append(result.With, other)
	}
	return result, true
}

func (s *script) callID(step int) string { return fmt.Sprintf("%s_%d", s.id, step) }

// nthID names the calls of one reply.
func nthID(first string, n int) string {
	if n == 0 {
		return first
	}
	return fmt.Sprintf("%s_%d", first, n)
}

func (c *Call) outputTokens() int64 {
	n := tokens.Count(c.Command + c.Script)
	for _, other := range c.With {
		n += other.outputTokens()
	}
	return n
}
