package main

import (
	"math"
	"os"
	"time"

	"github.com/rtk/rtk/internal/agents"
	"github.com/rtk/rtk/internal/discover"
	"github.com/rtk/rtk/internal/host"
	"github.com/rtk/rtk/internal/screen"
	"github.com/rtk/rtk/internal/state"
)

type discoverCmd struct {
	Agent   string `placeholder:"A" help:"Only this agent's history."`
	Project string `short:"p" placeholder:"TEXT" help:"Only projects whose path holds TEXT, or '.' for this one."`
	All     bool   `short:"a" help:"Every project, which is the default."`
	Since   since  `short:"s" default:"30" placeholder:"D" help:"Only the last 30 days (the default), 12h, or from a date such as 2026-01-31."`
	Limit   int    `short:"l" default:"15" placeholder:"N" help:"The most commands in each table (15)."`
	Format  string `short:"f" default:"text" enum:"text,json" help:"text or json."`
	JSON    bool   `name:"json" help:"Short for --format json."`
}

func (c *discoverCmd) Run() error {
	if c.Limit < 1 {
		return usagef("--limit must be 1 or more")
	}
	hosts := agents.All()
	if c.Agent != "" {
		h, err := agents.Named(c.Agent)
		if err != nil {
			return usageError{err}
		}
		hosts = []host.Host{h}
	}
	filter := discover.Filter{Since: c.Since.start, Project: c.Project}
	if c.Project == "." {
		filter.Project = state.Project("")
	}
	var size int64
	for _, h := range hosts {
		for _, f := range h.History().Files {
			size += f.Size
		}
	}
	progress := screen.NewProgress("Replaying", size)
	report := discover.Read(hosts, filter, progress.Add)
	progress.Done()
	if c.JSON || c.Format == "json" {
		return printJSON(report.JSON(max(0, int(math.Round(time.Since(filter.Since).Hours()/24)))))
	}
	_, err := os.Stdout.WriteString(discovery{report, filter, c.Limit}.text())
	return err
}
