package host

import (
	hermeslog "github.com/rtk/rtk/internal/host/hermes/transcript"
	"github.com/rtk/rtk/internal/state"
)

// Prune removes what hooks have stored beside the journal, once it is too old to be of use.
func Prune() {
	hermeslog.PruneSchemas()
	state.Sweep(straysDir+"/*", strayAge)
}
