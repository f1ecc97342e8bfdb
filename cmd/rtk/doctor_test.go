package main

import (
	"strings"
	"testing"

	"github.com/rtk/rtk/hookcheck"
	"github.com/rtk/rtk/internal/doctor"
)

func TestOnlyAVerdictFromPastCommandsAsksForANewOne(t *testing.T) {
	for verdict, want := range map[hookcheck.Verdict]bool{
		hookcheck.Stopped: true, hookcheck.NeverFired: true, hookcheck.Working: false, hookcheck.Idle: false,
	} {
		var report doctor.Report
		report.Verdict, report.Funnel.ShellCalls = verdict, 3
		if got := missedCommands(report); got != want {
			t.Errorf("%s: missedCommands is %v", verdict, got)
		}
	}
}

func TestAFaultInTheSettingsSaysHowToCheckAgain(t *testing.T) {
	var report doctor.Report
	report.Verdict = hookcheck.Working
	if got := nextStep([]doctor.Report{report}); got != "" {
		t.Errorf("without a fault: %q", got)
	}
	report.Faults = []hookcheck.Fault{{Code: "hooks-disabled"}}
	if got := nextStep([]doctor.Report{report}); !strings.HasSuffix(got, "run `rtk doctor` again.") {
		t.Errorf("with a fault: %q", got)
	}
}
