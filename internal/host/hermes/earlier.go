package hermes

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

// earlierPlugin is the SHA-256 of an earlier release's __init__.py, which does the same as today's.
const earlierPlugin = "285e4d859b0efe320425977a65fb56ea20eada2f5f7ae21df320b1309fbab814"

// isEarlierPlugin reports whether a file is that plugin, unedited, as it was installed for binary.
func isEarlierPlugin(path, binary string) bool {
	data, _ := edit.Read(path)
	code := strings.Replace(string(data), binaryLine+host.JSON(binary), binaryLine+`"rtk"`, 1)
	return fmt.Sprintf("%x", sha256.Sum256([]byte(code))) == earlierPlugin
}
