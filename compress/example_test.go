package compress_test

import (
	"fmt"
	"strings"

	"github.com/rtk/rtk/compress"
)

func ExampleText() {
	output := strings.Repeat("\x1b[33mwaiting for the database\x1b[0m\n", 12) + "connected\n"
	result, _ := compress.Text(output, compress.Options{})
	fmt.Print(result)
	// Output:
	// waiting for the database
	// [the line above comes 12 times in a row]
	// connected
}
