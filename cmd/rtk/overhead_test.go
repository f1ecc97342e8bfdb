//go:build unix

package main

import (
	"errors"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rtk/rtk/internal/startup"
)

// Package testing counts the processors before TestMain runs.
func init() { startup.UseAllProcessors() }

// BenchmarkOverhead runs a command bare, under the smallest Go wrapper, under rtk
// and under the binary that RTK_BENCH_PEER names, if any. They take turns, so that
// all meet the same machine. It reports median times and peak memory.
func BenchmarkOverhead(b *testing.B) {
	floor, peak := filepath.Join(b.TempDir(), "floor"), filepath.Join(b.TempDir(), "peak")
	if err := errors.Join(build("./testdata/floor", floor), build("./testdata/peak", peak)); err != nil {
		b.Fatal(err)
	}
	env, err := isolated(b.TempDir())
	if err != nil {
		b.Fatal(err)
	}
	project := b.TempDir()
	timed(b, project, env, "sh", "-c", `git init -q; for i in 0 1 2 3 4 5 6 7 8 9; do echo a >old$i.go; done
		git add .; git commit -qm base; for i in 0 1 2 3 4; do echo b >>old$i.go; echo c >new$i.go; done`)

	wrappers := []wrapper{{"bare", nil}, {"floor", []string{floor}}, {"rtk", []string{filepath.Join(binDir, "rtk")}}}
	if peer := os.Getenv("RTK_BENCH_PEER"); peer != "" {
		if !filepath.IsAbs(peer) {
			b.Fatalf("RTK_BENCH_PEER is %q, but must be an absolute path", peer)
		}
		wrappers = append(wrappers, wrapper{"peer", []string{peer}})
	}
	for _, line := range []string{"ls -la", "git status"} {
		b.Run(line, func(b *testing.B) {
			argv := strings.Fields(line)
			times := map[string][]time.Duration{}
			for b.Loop() {
				for _, i := range rand.Perm(len(wrappers)) { // so that none always follows the same one
					w := wrappers[i]
					times[w.name] = append(times[w.name], timed(b, project, env, slices.Concat(w.prefix, argv)...))
				}
			}
			bare := medianMillis(times["bare"])
			adds := func(name string) float64 { return medianMillis(times[name]) - bare }
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(bare, "bare-ms")
			for _, w := range wrappers[1:] {
				b.ReportMetric(adds(w.name), w.name+"-adds-ms")
				b.ReportMetric(launchedPeakMB(b, peak, project, env, slices.Concat(w.prefix, argv)), w.name+"-peak-MB")
				if w.name != "rtk" {
					b.ReportMetric(adds("rtk")/adds(w.name), "x-"+w.name)
				}
			}
		})
	}
	benchmarkConfigured(b, project, env)
}

// A wrapper is what is put before a command.
type wrapper struct {
	name   string
	prefix []string
}

// launchedPeakMB returns the most memory that one process held, in any of ten runs.
func launchedPeakMB(b *testing.B, peak, dir string, env, argv []string) (most float64) {
	for range 10 {
		cmd := exec.Command(peak, argv...)
		cmd.Dir, cmd.Env = dir, env
		out, err := cmd.CombinedOutput()
		size, parseErr := strconv.ParseFloat(string(out), 64)
		if err := errors.Join(err, parseErr); err != nil {
			b.Fatalf("%q: %v\n%s", argv, err, out)
		}
		most = max(most, size/1e6)
	}
	return most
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
