package rewrite_test

import (
	"fmt"

	"github.com/rtk/rtk/rewrite"
)

func ExampleWrap() {
	fmt.Println(rewrite.Wrap("git diff >patch && git status && git log | head -20", rewrite.Options{}).Line)
	// Output: git diff >patch && rtk git status && git log | rtk --as 'git log' head -20
}

func ExamplePrinters() {
	for _, c := range rewrite.Printers("cd src && git -C lib status | tail -5; cat notes.txt") {
		fmt.Printf("%s: tool %q, read %v\n", c.Name, c.Tool, c.Read)
	}
	// Output:
	// git status: tool "git-status", read false
	// cat: tool "", read true
}
