package main

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

// BenchmarkOverhead runs a command bare, under the smallest Go wrapper and under
// rtk, in turns, so that all three meet the same machine. It reports medians.
func BenchmarkOverhead(b *testing.B) {
	floor := filepath.Join(b.TempDir(), "floor")
	if err := build("./testdata/floor", floor); err != nil {
		b.Fatal(err)
	}
	env, err := isolated(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	project := b.TempDir()
	timed(b, project, env, "sh", "-c", `git init -q; for i in 0 1 2 3 4 5 6 7 8 9; do echo a >old$i.go; done
		git add .; git commit -qm base; for i in 0 1 2 3 4; do echo b >>old$i.go; echo c >new$i.go; done`)

	for _, line := range []string{"ls -la", "git status"} {
		b.Run(line, func(b *testing.B) {
			wrappers := [][]string{nil, {floor}, {filepath.Join(binDir, "rtk")}}
			times := make([][]time.Duration, len(wrappers))
			for b.Loop() {
				for i, wrapper := range wrappers {
					times[i] = append(times[i], timed(b, project, env, slices.Concat(wrapper, strings.Fields(line))...))
				}
			}
			bare := medianMillis(times[0])
			floorAdds, rtkAdds := medianMillis(times[1])-bare, medianMillis(times[2])-bare
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(bare, "bare-ms")
			b.ReportMetric(floorAdds, "floor-adds-ms")
			b.ReportMetric(rtkAdds, "rtk-adds-ms")
			b.ReportMetric(rtkAdds/floorAdds, "x-floor")
		})
	}
	benchmarkConfigured(b, project, env)
}

func timed(b *testing.B, dir string, env []string, argv ...string) time.Duration {
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env = dir, env
	start := time.Now()
	if out, err := cmd.CombinedOutput(); err != nil {
		b.Fatalf("%q: %v\n%s", argv, err, out)
	}
	return time.Since(start)
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}
