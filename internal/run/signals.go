package run

import (
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"
)

// stuckAfter is how long a reader that takes nothing may delay rtk's end.
const stuckAfter = 2 * time.Second

// stopping are the signals with which a command is asked to end.
var stopping = []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}

// catchSignals leaves an ignored signal ignored, for rtk and so for its child:
// catching it would undo nohup.
func catchSignals() <-chan os.Signal {
	caught := make(chan os.Signal, len(relayed))
	for _, sig := range relayed {
		if !signal.Ignored(sig) {
			signal.Notify(caught, sig)
		}
	}
	return caught
}

// watch hands on each signal, and has the relay release what it holds, since a
// KILL often follows.
func (r *relay) watch(signals <-chan os.Signal, forward func(syscall.Signal)) {
	for caught := range signals {
		sig := caught.(syscall.Signal)
		forward(sig)
		r.urgent.Store(true)
		if sig == syscall.SIGTERM || sig == syscall.SIGHUP {
			r.stop.Store(int32(sig))
		}
		if slices.Contains(stopping, sig) {
			r.exitIfStuck(sig)
		}
	}
}

func (r *relay) exitIfStuck(sig syscall.Signal) {
	writes := r.writes.Load()
	time.AfterFunc(stuckAfter, func() {
		now := r.writes.Load()
		writing, noneFinished := now%2 == 1, now-writes <= 1
		if writing && noneFinished {
			Status{signal: sig}.Exit()
		}
	})
}

// stopSignal returns the TERM or HUP that rtk got, or 0.
func (r *relay) stopSignal() syscall.Signal { return syscall.Signal(r.stop.Load()) }
