package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/rtk/rtk/internal/config"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/screen"
)

type configCmd struct {
	Setting string `arg:"" optional:"" help:"'recall', to show or set whether cut output is saved."`
	Mode    string `arg:"" optional:"" help:"disabled for off; sqlite or tee, which mean the same, for on."`
	Create  bool   `help:"Write a commented config file, unless there is one."`
	JSON    bool   `help:"Print JSON."`
}

func (c configCmd) Run() error {
	switch {
	case c.Setting != "" && c.Setting != "recall":
		return usagef("the only setting that `rtk config` takes is recall, not %q; for the others, edit %s",
			c.Setting, config.Path())
	case !slices.Contains([]string{"", "sqlite", "tee", "disabled"}, c.Mode):
		return usagef("unknown mode %q: use sqlite or tee, which both save output that is cut, or disabled", c.Mode)
	}
	if c.Create || c.Mode != "" {
		if err := c.write(config.Path()); err != nil {
			return err
		}
	}
	settings := config.Load(config.Path())
	if c.Setting != "" {
		return c.showRecall(settings)
	}
	r := settings.Report()
	text := configText(r)
	if c.Create {
		text += "\nTo change a setting, edit the file, and take the # off the start of its line.\n"
	}
	return printFindings(c.JSON, r, text, len(r.Faults) == 0)
}

func (c configCmd) write(path string) error {
	if path == "" {
		return errors.New("HOME is not set, so there is no place for a config file")
	}
	before, err := config.ReadTOML(path)
	if err != nil {
		return err
	}
	if before != nil && c.Mode == "" {
		warnf("rtk: there is a config file already; it was left as it is")
		return nil
	}
	after := before
	if before == nil {
		after = []byte(config.Template)
	}
	if c.Mode != "" {
		after, err = config.WithRecall(path, after, c.Mode)
		if err != nil {
			return err
		}
	}
	return edit.Change{Path: path, Before: before, After: after}.Apply()
}

func (c configCmd) showRecall(settings *config.Config) error {
	if settings.Fault != nil {
		return settings.Fault
	}
	mode := settings.Recall()
	effect := "Output that is cut is saved, so that `rtk recall` can print it."
	if !settings.Saves() {
		effect = "No output is saved, so none is cut."
	}
	return printReport(c.JSON, mode, fmt.Sprintf("recall: %s (%s). %s\n", mode.Value, mode.Source, effect))
}

func configText(r config.Report) string {
	text := "File: " + screen.Plain(r.File)
	if !r.Found {
		text += "\nIt does not exist. `rtk config --create` writes one that explains each setting."
	}
	text += "\n\n"
	for _, fault := range r.Faults {
		text += "Error: " + screen.Plain(fault) + "\n\n"
	}
	if len(r.Settings) == 0 {
		return text + "Until you fix it, commands run as usual, and rtk changes and stores nothing.\n"
	}
	for _, s := range r.Settings {
		text += fmt.Sprintf("  %-27s %-12s (%s)\n", s.Key, valueText(s.Value), s.Source)
	}
	section := func(title string, keys []config.Ignored) {
		if len(keys) > 0 {
			text += "\n" + title + ":\n"
		}
		for _, k := range keys {
			text += hanging("  ", k.Key+" ("+k.Source+"): "+k.Why)
		}
	}
	section("Settings that have no effect", r.NoEffect)
	section("Unknown settings, which are ignored", r.Unknown)
	return text
}

func valueText(value any) string {
	if value == 0 {
		return "no limit"
	}
	text, _ := edit.Encode(value) // a string, a number or a list of strings
	return screen.Plain(string(text))
}
