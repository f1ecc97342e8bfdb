package main

import (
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
