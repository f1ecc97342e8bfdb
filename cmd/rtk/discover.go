package main

import (
	"math"
	"time"

	"github.com/rtk/rtk/internal/discover"
	"github.com/rtk/rtk/internal/history"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/state"
)

type discoverCmd struct {
	Agent   string `placeholder:"A" help:"Only this agent's history."`
	Project string `short:"p" placeholder:"TEXT" help:"Only projects whose path holds TEXT, or '.' for this one."`
	All     bool   `short:"a" help:"Every project, which is the default."`
	Since   since  `short:"s" default:"30" placeholder:"D" help:"An age such as 12h, or a date. By default, 30 days."`
	Limit   int    `short:"l" default:"15" placeholder:"N" help:"The most commands in each table (15)."`
	Format  string `short:"f" default:"text" enum:"text,json" help:"text or json."`
	JSON    bool   `help:"Short for --format json."`
}

func (c *discoverCmd) Run() error {
	if c.Limit < 1 {
		return usagef("--limit must be 1 or more")
	}
	hosts, err := namedOrAll(c.Agent)
	if err != nil {
		return err
	}
	filter := discover.Filter{Since: c.Since.start, Project: state.StoredProject(c.Project)}
	if c.Project == "." {
		filter.Project = state.Project("")
	}
	var size int64
	for _, h := range hosts {
		size += sizeOf(h.History())
	}
	progress := screen.NewProgress("Reading your agents' history", size)
	report := discover.Read(hosts, filter, progress.Add)
	progress.Done()
	if c.JSON || c.Format == "json" {
		return printJSON(report.JSON(max(0, int(math.Round(time.Since(filter.Since).Hours()/24)))))
	}
	return printText(discovery{report, hosts, filter, c.Limit}.text())
}

func sizeOf(log history.Log) (size int64) {
	for _, f := range log.Files {
		size += f.Size
	}
	return size
}
