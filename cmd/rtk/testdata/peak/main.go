// Peak runs a command and prints the most memory, in bytes, that it or a child
// of it held. On Linux a process inherits that figure from the one that starts
// it, so a benchmark, which is large, cannot measure it directly.
package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

func main() {
	cmd := exec.Command(os.Args[1], os.Args[2:]...)
	if output, err := cmd.CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, output)
	}
	peak := cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		peak *= 1024
	}
	fmt.Print(peak)
}
