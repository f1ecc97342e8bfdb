package main

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/aside"
	"github.com/rtk/rtk/internal/budget"
	"github.com/rtk/rtk/internal/host"
)

func TestProposalSaysSharedEvidenceOnce(t *testing.T) {
	agent := candidate{trimmer: agents.Default().(trimmer)}
	var offers []host.Offer
	for i := range 83 {
		o := host.Offer{Loses: "It is no longer listed."}
		o.Kind, o.Name, o.Tokens = host.Skills, fmt.Sprintf("skill-%dx", i), 20
		f := budget.Finding{Group: o.Group}
		f.Conversations, f.Last = 12+i/82, f.First.Add(72*time.Hour)
		offers, agent.findings = append(offers, o), append(agent.findings, f)
	}
	text := proposalText(agent, offers, 0, aside.Rule{})
	wanted := []string{
		"82 skills, not opened in 12 conversations over 3 days:", "Together 1,640 tokens a request.",
		"skill-82x: 20 tokens a request, not opened in 13 conversations",
	}
	for _, o := range offers[:82] {
		wanted = append(wanted, o.Name)
	}
	for _, want := range wanted {
		if strings.Count(text, want) != 1 {
			t.Fatalf("want %q once in:\n%s", want, text)
		}
	}
	if lines := strings.Count(text, "\n"); lines > 30 {
		t.Errorf("%d lines:\n%s", lines, text)
	}
}

func TestBudgetCallsALossALoss(t *testing.T) {
	for want, reach := range map[string]budget.Reach{
		"saved about 9,000 tokens, or 4.5%": {SavedOnce: 1000, Saved: 9000, SavedShare: 0.045},
		"added about 120 tokens more than":  {SavedOnce: 10, Saved: -120, SavedShare: -0.01},
		"saved nothing":                     {},
	} {
		if got := savingText(reach); !strings.Contains(got, want) {
			t.Errorf("want %q in %q", want, got)
		}
	}
}
