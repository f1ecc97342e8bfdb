//go:build unix

package main

import (
	"bufio"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	hugeOutput  = 200_000_000
	middleError = "src/cart.c:41:9: error: 'total' undeclared (first use in this function)"
	finalError  = "make: *** [Makefile:12: all] Error 2"
)

// fillers are what a build prints between its errors. Each # becomes a serial number.
var fillers = []struct{ name, text string }{
	{"identical", "checking whether the build environment is sane... yes\n"},
	{"distinct", "processed record # of the nightly import in 12 ms\n"},
	{"short", "#\n"},
	{"compile", "gcc -O2 -Wall -Iinclude -DNDEBUG -c src/part#.c -o build/part#.o\n"},
	{"passing", "=== RUN   TestCart#\n--- PASS: TestCart# (0.00s)\n"},
	{"warnings", "src/part#.c:7:5: warning: unused variable 'n#' [-Wunused-variable]\n"},
	{"errors", "worker #: connection refused, retrying\n"},
	{"blank", "\n"},
	{"chinese", "✓ 正在处理第 # 条记录，请稍候\n"},
	{"colour", "\x1b[1m\x1b[32m   Packing\x1b[0m asset \x1b[36m#\x1b[0m into the bundle\n"},
	{"redrawn", "downloading part # of the archive\r"},
	{"one-line", "item # "},
}

// BenchmarkThroughput sends 200 MB from a stand-in for make through rtk. It fails
// unless both errors are shown and, if any is cut, the whole output can be recalled.
func BenchmarkThroughput(b *testing.B) {
	for _, filler := range fillers {
		b.Run(filler.name, func(b *testing.B) {
			dir := b.TempDir()
			log, program := filepath.Join(dir, "log"), filepath.Join(dir, "make")
			sum := writeBuildLog(b, log, filler.text)
			if err := os.WriteFile(program, []byte("#!/bin/sh\ncat \"${0%/*}/log\"\nexit 2\n"), 0o700); err != nil {
				b.Fatal(err)
			}
			b.Run("typed", func(b *testing.B) { benchmarkHuge(b, sum, "", program) })
			b.Run("pipe", func(b *testing.B) { benchmarkHuge(b, sum, program, "pipe", "--command", "make") })
		})
	}
}

// writeBuildLog returns the log's checksum. It never holds the log in memory,
// since a child's peak memory starts at its parent's.
func writeBuildLog(b *testing.B, path, filler string) (sum string) {
	file, err := os.Create(path)
	if err != nil {
		b.Fatal(err)
	}
	defer file.Close()
	hash := sha256.New()
	w := bufio.NewWriterSize(io.MultiWriter(file, hash), 1<<20)
	parts := strings.Split(filler, "#")
	var serial int64
	var text []byte
	for _, fault := range []string{middleError, finalError} {
		for size := 0; size < hugeOutput/2; serial++ {
			text = append(text[:0], parts[0]...)
			for _, part := range parts[1:] {
				text = append(strconv.AppendInt(text, serial, 10), part...)
			}
			n, err := w.Write(text)
			size += n
			if err != nil {
				b.Fatal(err)
			}
		}
		fmt.Fprintf(w, "\n%s\n", fault)
	}
	if err := w.Flush(); err != nil {
		b.Fatal(err)
	}
	return string(hash.Sum(nil))
}

// benchmarkHuge runs rtk with args, and with the output of producer, if any, as its input.
func benchmarkHuge(b *testing.B, sum, producer string, args ...string) {
	var cpu time.Duration
	var peak int64
	b.SetBytes(hugeOutput)
	for b.Loop() {
		home := b.TempDir()
		env, err := isolated(home)
		if err != nil {
			b.Fatal(err)
		}
		shown, state := runPiped(b, env, producer, args)
		b.StopTimer()
		cpu += state.UserTime() + state.SystemTime()
		peak = max(peak, peakBytes(state))
		checkHuge(b, env, shown, sum)
		_ = os.RemoveAll(home)
		b.StartTimer()
	}
	b.ReportMetric(hugeOutput/1e6*float64(b.N)/cpu.Seconds(), "MB/cpu-s")
	b.ReportMetric(float64(peak)/1e6, "peak-MB")
}

func runPiped(b *testing.B, env []string, producer string, args []string) (string, *os.ProcessState) {
	rtk := exec.Command(filepath.Join(binDir, "rtk"), args...)
	rtk.Env = env
	status := 2
	if producer != "" {
		source := exec.Command(producer)
		var err error
		rtk.Stdin, err = source.StdoutPipe()
		if err == nil {
			err = source.Start()
		}
		if err != nil {
			b.Fatal(err)
		}
		defer func() { _, _ = source.Process.Kill(), source.Wait() }()
		status = 0
	}
	shown, err := rtk.CombinedOutput()
	if rtk.ProcessState.ExitCode() != status {
		b.Fatalf("want exit status %d, got %v:\n%.2000s", status, err, shown)
	}
	return string(shown), rtk.ProcessState
}

func peakBytes(state *os.ProcessState) int64 {
	peak := state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS == "darwin" {
		return peak
	}
	return peak << 10
}

func checkHuge(b *testing.B, env []string, shown, sum string) {
	for _, fault := range []string{middleError, finalError} {
		if !strings.Contains(shown, fault) {
			b.Fatalf("%q is not among the %d bytes shown", fault, len(shown))
		}
	}
	notice := regexp.MustCompile(`rtk recall (\w+)`).FindStringSubmatch(shown)
	if notice == nil && strings.Contains(shown, "\r") {
		return // frames that a terminal would draw over are folded, so nothing was cut
	}
	if notice == nil {
		b.Fatalf("no recall notice in:\n%.2000s", shown)
	}
	hash := sha256.New()
	recall := exec.Command(filepath.Join(binDir, "rtk"), "recall", notice[1])
	recall.Env, recall.Stdout = env, hash
	if err := recall.Run(); err != nil || string(hash.Sum(nil)) != sum {
		b.Fatalf("rtk recall did not return the original (%v)", err)
	}
}
