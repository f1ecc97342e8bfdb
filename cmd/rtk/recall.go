package main

import (
	"errors"
	"fmt"
	"os"
	"strconv"
	"text/tabwriter"

	"github.com/dustin/go-humanize"

	"github.com/rtk/rtk/internal/recall"
	"github.com/rtk/rtk/internal/state"
)

type recallCmd struct {
	ID    string `arg:"" optional:"" help:"The ID at the end of a notice, or a unique prefix of it."`
	Grep  string `placeholder:"RE" help:"Only lines that match this regular expression."`
	From  *int   `placeholder:"N" help:"Start at line N; the first is 1."`
	Lines *int   `placeholder:"N" help:"Print at most N lines."`
	List  bool   `help:"List this project's saved output."`
	Full  bool   `hidden:"" help:"Accepted for compatibility: the whole output is the default."`
}

func (c *recallCmd) Run() error {
	selects := c.ID != "" || c.Grep != "" || c.From != nil || c.Lines != nil
	switch {
	case c.List && selects:
		return errors.New("--list takes no ID and selects no lines")
	case c.List:
		return listSaved()
	case c.ID == "":
		return errors.New("give the ID at the end of a notice, or --list")
	}
	from, fromErr := atLeastOne("--from", c.From)
	lines, linesErr := atLeastOne("--lines", c.Lines)
	if err := errors.Join(fromErr, linesErr); err != nil {
		return err
	}
	return recall.Fetch(os.Stdout, c.ID, recall.Selection{From: from, Grep: c.Grep, Lines: lines})
}

// atLeastOne returns a flag's value, or 0 if it was not given.
func atLeastOne(flag string, n *int) (int, error) {
	if n == nil {
		return 0, nil
	}
	if *n < 1 {
		return 0, fmt.Errorf("%s must be at least 1, not %d", flag, *n)
	}
	return *n, nil
}

func listSaved() error {
	outputs := recall.List(state.Project(""))
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if len(outputs) == 0 {
		fmt.Fprintln(w, "No saved output for this project.")
	}
	for _, o := range outputs {
		name := strconv.Quote(o.Command) // so that an escape code in a program's name stays text
		age, size := humanize.Time(o.Time), humanize.Bytes(uint64(o.Size))
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", o.ID, age, size, name[1:len(name)-1])
	}
	return w.Flush()
}
