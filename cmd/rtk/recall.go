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
	ID string `arg:"" optional:"" help:"The ID in a notice, or a unique prefix of it."`

	recall.Flags `embed:""`

	List bool `help:"List this project's saved output."`
	Full bool `hidden:"" help:"Accepted for compatibility: the whole output is the default."`
}

func (c *recallCmd) Run() error {
	selects := c.ID != "" || c.Flags != recall.Flags{}
	switch {
	case c.List && selects:
		return errors.New("--list takes no ID and selects no lines")
	case c.List:
		return listSaved()
	case c.ID == "":
		return errors.New("recall needs an ID. rtk prints one wherever it cuts output; `rtk recall --list` shows them")
	}
	sel, err := c.Selection()
	if err != nil {
		return err
	}
	fmt.Fprint(os.Stderr, recall.Note(c.ID)) // not on stdout, where lines and bytes keep their numbers
	return recall.Fetch(os.Stdout, c.ID, sel)
}

func listSaved() error {
	outputs := recall.List(state.Project(""))
	w := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	if len(outputs) == 0 {
		fmt.Fprintln(w, "No saved output for this project. rtk saves only output that it cuts.")
	}
	for _, o := range outputs {
		name := strconv.Quote(o.Command) // so that an escape code in a program's name stays text
		age, size := humanize.Time(o.Time), humanize.Bytes(uint64(o.Size))
		fmt.Fprintf(w, "%s\t%s\t%s\t%s\n", o.ID, age, size, name[1:len(name)-1])
	}
	return w.Flush()
}
