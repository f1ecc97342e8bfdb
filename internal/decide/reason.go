package decide

// A Reason says why a call is left alone. Its text is stored in the journal, so it must not change.
type Reason string

// The reasons that [On] gives.
const (
	Disabled     Reason = "disabled"      // see [Off]
	Excluded     Reason = "excluded"      // by the settings
	ProgramReads Reason = "program-reads" // the output goes to a file or a program
	NotInTable   Reason = "not-in-table"  // no compressor or filter serves it
	LeftAlone    Reason = "left-alone"    // the line is excluded, cannot be parsed, runs rtk or prints nothing
	ShellSetUp   Reason = "shell-set-up"  // the command is a function or an alias, or a variable would disturb rtk
)

// The reasons that lie in where a command runs.
const (
	Terminal         Reason = "terminal"          // see [Brief]
	UnrelayedTimeout Reason = "unrelayed-timeout" // timeout will send a signal that rtk cannot pass on, such as KILL
)

// The reasons that lie with the agent.
const (
	RulesUnreadable Reason = "rules-unreadable"
	Rule            Reason = "rule"       // its rules could judge the changed line differently
	Denied          Reason = "denied"     // its rules forbid the line
	Approval        Reason = "approval"   // it is about to ask the user
	Sandbox         Reason = "sandbox"    // the line would lose its exemption from the sandbox
	Background      Reason = "background" // it does not wait for the output
	TooSmall        Reason = "too-small"  // its notice of a rewrite would cost more than is saved
	NoText          Reason = "no-text"    // it did not hand over the whole output
	Recall          Reason = "recall"     // the line fetches saved output
)
