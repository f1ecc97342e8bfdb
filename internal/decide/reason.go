package decide

import (
	"cmp"

	"github.com/rtk/rtk/internal/meter"
	"github.com/rtk/rtk/internal/shrink"
)

// A Reason says why a call is left alone. Its text is stored in the journal, so it must not change.
type Reason string

// The reasons that lie with the user's settings.
const (
	Disabled      Reason = meter.Disabled
	Excluded      Reason = "excluded"
	Trial         Reason = meter.HeldBack
	CompressorOff Reason = shrink.CompressorOff
)

// The reasons that lie in the line.
const (
	NotInTable Reason = shrink.NotInTable
	Piped      Reason = "piped"
	FileRead   Reason = shrink.FileRead
	Silent     Reason = "silent"
	Unparsed   Reason = "unparsed"
	Unsafe     Reason = "unsafe"
	Bypassed   Reason = "bypassed"
	RunsRTK    Reason = meter.RunsRTK
	LeftAlone  Reason = "left-alone" // only in older journals
)

// The reasons that lie in where a command runs.
const (
	Redirected       Reason = meter.Redirected
	ShellSetUp       Reason = "shell-set-up"
	Terminal         Reason = "terminal" // see [Brief]
	UnrelayedTimeout Reason = "unrelayed-timeout"
)

// The reasons that lie with the agent.
const (
	RulesUnreadable Reason = "rules-unreadable"
	Rule            Reason = "rule"
	Denied          Reason = "denied"
	Approval        Reason = "approval"
	Sandbox         Reason = "sandbox"
	Background      Reason = "background"
	TooSmall        Reason = "too-small"
	NoText          Reason = shrink.NoText
	NoResult        Reason = "no-result" // stands until a later hook sees the call's output
	ProgramReads    Reason = "program-reads"
	Recall          Reason = "recall"
)

// The reasons that lie in the output.
const (
	TooShort      Reason = shrink.TooShort
	NothingToFold Reason = shrink.NothingToFold
	Secret        Reason = shrink.HoldsSecret
	CannotSave    Reason = shrink.CannotSave
	CuttingOff    Reason = shrink.CuttingOff
	Fault         Reason = shrink.Fault
)

// An explanation is a reason in plain words. Only a reason that the user can mend has a remedy.
type explanation struct{ words, remedy string }

func (r Reason) explanation() explanation {
	return map[Reason]explanation{
		Disabled: {"rtk is turned off", "Unset RTK_DISABLED where the agent is started."},
		Excluded: {
			"excluded by your settings",
			"Take the command out of exclude_commands in the file that `rtk config` names.",
		},
		Trial:         {words: "left as it was for the trial"},
		CompressorOff: {words: "you turned its compressor off"},

		NotInTable: {words: "not a command that rtk knows"},
		Piped:      {words: "the line pipes or redirects the output"},
		FileRead:   {words: "a file read, which rtk never changes"},
		Silent:     {words: "the command prints nothing"},
		Unparsed:   {words: "rtk could not parse the line"},
		Unsafe:     {words: "rtk could have changed what the line does"},
		Bypassed:   {words: "the full output was asked for"},
		RunsRTK:    {words: "the line runs rtk itself"},
		LeftAlone:  {words: "excluded, unparsed, silent or rtk's own call"},

		Redirected: {
			"the output went to a file or a program",
			"If your agent collects output in files, set RTK_OUTPUT_IN_FILES=1 where it is started.",
		},
		ShellSetUp: {
			"an alias, function or variable is in the way",
			"Remove it from the agent's shell. `rtk hook check LINE` names it.",
		},
		Terminal:         {words: "the output went to a terminal"},
		UnrelayedTimeout: {words: "under a timeout that rtk cannot pass on"},

		RulesUnreadable: {
			"the agent's permission rules are unreadable", "Mend the file of rules that `rtk doctor` names.",
		},
		Rule: {
			"a permission rule of the agent's",
			"Have the agent's rules treat the command alike with and without rtk before it.",
		},
		Denied:       {words: "the agent's rules forbid the command"},
		Approval:     {words: "the agent was about to ask you"},
		Sandbox:      {words: "it would lose its exemption from the sandbox"},
		Background:   {words: "it ran in the background"},
		TooSmall:     {words: "the agent's notice would outweigh the saving"},
		NoText:       {words: "the agent did not hand over the whole output"},
		NoResult:     {words: "it failed or never ran, so rtk got no output"},
		ProgramReads: {words: "a script of the agent's reads the output"},
		Recall:       {words: "it fetches output that rtk saved"},

		TooShort:      {words: "the output was too short to shorten"},
		NothingToFold: {words: "the output held nothing to leave out"},
		Secret:        {words: "the output may hold a secret, so is not cut"},
		CannotSave: {
			"rtk could not save the output, so cut nothing", "Make the folder that `rtk doctor` names writable.",
		},
		CuttingOff: {words: "your settings let rtk cut nothing"},
		Fault:      {words: "a fault in one of rtk's compressors"},
	}[r]
}

// Words says the reason in at most 45 columns. One from a newer rtk reads as its code.
func (r Reason) Words() string { return cmp.Or(r.explanation().words, string(r)) }

// Remedy says in a sentence how the user can mend the reason. It is empty if there is nothing to mend.
func (r Reason) Remedy() string { return r.explanation().remedy }

// Mendable reports whether the user can do away with the reason.
func (r Reason) Mendable() bool { return r.Remedy() != "" }
