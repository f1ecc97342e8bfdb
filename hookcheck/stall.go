package hookcheck

import (
	"fmt"
	"strings"
)

// A Stall is a run of calls that reached rtk and were left alone, with none
// compressed between them, for a reason that the user can mend.
type Stall struct {
	Calls    int
	Reason   string   // the commonest reason's code, such as "excluded"
	Words    string   // that reason, for people
	Remedy   string   // how to mend it
	Commands []string // some that it held back, without their arguments
}

func (s *Stall) result() Result {
	examples := ""
	if len(s.Commands) > 0 {
		examples = " (" + strings.Join(s.Commands, ", ") + ")"
	}
	const format = "rtk is called, but has changed nothing in %d calls since it last shortened one. " +
		"The main reason: %s%s."
	return Result{DoingNothing, fmt.Sprintf(format, s.Calls, s.Words, examples), s.Remedy}
}
