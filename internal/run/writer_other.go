//go:build !linux && !darwin

package run

// A writer is the command before rtk in a shell's pipeline. On this system only
// the end of the input tells that it is over.
type writer struct{ pipeForm bool }

func (*writer) ended() bool { return false }
