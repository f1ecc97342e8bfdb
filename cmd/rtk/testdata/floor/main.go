// Floor is the least that a Go wrapper can do: it starts a command, reads its
// output and prints it. The overhead benchmark measures rtk against it.
package main

import (
	"os"
	"os/exec"
)

func main() {
	output, err := exec.Command(os.Args[1], os.Args[2:]...).CombinedOutput()
	if _, writeErr := os.Stdout.Write(output); err != nil || writeErr != nil {
		os.Exit(1)
	}
}
