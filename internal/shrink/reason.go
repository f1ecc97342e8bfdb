package shrink

// Why an output that rtk had in hand went out as it was. Package decide gives each its words.
const (
	FileRead      = "file-read"
	TooShort      = "too-short"
	NothingToFold = "nothing-to-fold"
	HoldsSecret   = "secret"
	CannotSave    = "cannot-save"
	CuttingOff    = "cutting-off"
	Fault         = "compressor-fault"
	NotInTable    = "not-in-table"
	NoText        = "no-text"
)
