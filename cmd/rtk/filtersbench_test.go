//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// benchmarkConfigured runs rtk in turns with an empty home, and with one that has
// a config and 60 filters. uname stands for a command that nothing serves.
func benchmarkConfigured(b *testing.B, project string, plain []string) {
	root := b.TempDir()
	configured, err := isolated(root)
	if err != nil {
		b.Fatal(err)
	}
	var filters strings.Builder
	for i := range 60 {
		fmt.Fprintf(&filters, "[filters.tool%d]\nmatch_command = '^tool%[1]d\\s+(build|check)\\b'\n"+
			"strip_lines_matching = ['^\\s*$', '^\\w+ing ']\n", i)
		fmt.Fprintf(&filters, "[[tests.tool%d]]\nname = 'noise'\ninput = '''\n%s'''\nexpected = ''\n", i,
			strings.Repeat("Compiling one of many small parts\n", 28))
	}
	files := map[string]string{
		"filters.toml": filters.String(),
		"config.toml":  "[hooks]\nexclude_commands = ['curl', 'git push']\n[tracking]\nhistory_days = 30\n",
	}
	for _, folder := range []string{".config/rtk", "Library/Application Support/rtk"} {
		folder = filepath.Join(root, "home", folder)
		if err := os.MkdirAll(folder, 0o700); err != nil {
			b.Fatal(err)
		}
		for name, content := range files {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
				b.Fatal(err)
			}
		}
	}
	rtk := []string{filepath.Join(binDir, "rtk")}
	timed(b, project, configured, rtk[0], "verify", "--filter", "tool59") // fails unless the file is found

	for _, line := range []string{"ls -la", "git status", "uname"} {
		b.Run("configured/"+line, func(b *testing.B) {
			argv := strings.Fields(line)
			var bare, without, with []time.Duration
			for b.Loop() {
				bare = append(bare, timed(b, project, plain, argv...))
				without = append(without, timed(b, project, plain, slices.Concat(rtk, argv)...))
				with = append(with, timed(b, project, configured, slices.Concat(rtk, argv)...))
			}
			adds, configuredAdds := medianMillis(without)-medianMillis(bare), medianMillis(with)-medianMillis(bare)
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(adds, "rtk-adds-ms")
			b.ReportMetric(configuredAdds, "configured-adds-ms")
			b.ReportMetric(configuredAdds/adds, "x-unconfigured")
		})
	}
}
