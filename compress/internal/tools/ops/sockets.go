package ops

import (
	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
	"github.com/rtk/rtk/compress/internal/shape/table"
)

var (
	socketsHeader = scan.Lazy(`^(?:Proto RefCnt Flags|(?:Proto|Netid|State) [ -~]*Recv-Q +Send-Q) [ -~]*$`)
	// socketRow matches a protocol, a state or both, and then a count.
	socketRow = scan.Lazy(`^[\w-]+ +(?:[A-Z][\w-]+ +)?\d+ `)
)

// startSockets folds the tables of ss and of Linux's netstat.
func startSockets(engine.Call) engine.Compressor {
	return &table.Tight{IsHeader: isSocketsHeader, IsRow: socketRow.Matches, Names: []string{
		"Local Address:Port", "Peer Address:Port", "Local Address", "Foreign Address", "PID/Program name",
		"Security Context",
	}}
}

func isSocketsHeader(text string) bool {
	return scan.HasAnyPrefix(text, "Proto ", "Netid ", "State ") && socketsHeader.Matches(text)
}
