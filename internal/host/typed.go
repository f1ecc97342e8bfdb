package host

import (
	"fmt"
	"strings"

	"github.com/rtk/rtk/internal/system"
)

// UnsetCommand returns what a user types to unset a variable. On Windows that is a line of PowerShell.
func UnsetCommand(variable string) string {
	if system.Current() == system.Windows {
		return "Remove-Item Env:" + variable
	}
	return "unset " + variable
}

// CommandWith returns what a user types to run command with a variable set.
func CommandWith(variable, value, command string) string {
	if system.Current() == system.Windows {
		quoted := strings.ReplaceAll(value, "'", "''")
		return fmt.Sprintf("$env:%s = '%s'; %s", variable, quoted, command)
	}
	return variable + "=" + ShellQuote(value) + " " + command
}
