package main

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rtk/rtk/internal/filters"
	"github.com/rtk/rtk/internal/screen"
)

type trustCmd struct {
	List bool `xor:"action" help:"List the trusted files."`
	Yes  bool `short:"y" xor:"action" help:"Do not ask."`
}

func (c trustCmd) Run() error {
	if c.List {
		return listTrusted()
	}
	f := filters.Project("")
	if f == nil {
		return fmt.Errorf("there is nothing to trust: this project has no %s. Your own filters, in %s, need no trust",
			filters.ProjectFile, filters.UserPath())
	}
	if err := errors.Join(f.Problems()...); err != nil {
		return fmt.Errorf("not trusted, until you fix this: %w", err)
	}
	if !c.Yes {
		for line := range strings.Lines(string(f.Content)) {
			sayf("  %s", strings.TrimRight(line, "\r\n"))
		}
		if !canAsk() {
			return fmt.Errorf("there is no terminal to ask on: to trust %s, run `rtk trust --yes`", f.Path)
		}
		say("\nThese filters can hide or reword what an agent reads. Trust " + screen.Plain(f.Path) + "? [y/N] ")
		if !answeredYes(false) {
			return errors.New("nothing was changed")
		}
	}
	if err := f.Trust(); err != nil {
		return err
	}
	sayf("Trusted %s (%s, SHA-256 %.12s).", f.Path, counted(len(f.Names()), "filter"), f.SHA256)
	sayf("It applies until the file changes, or you run `rtk untrust`.")
	return nil
}

func listTrusted() error {
	sums, err := filters.Approved()
	if err == nil && len(sums) == 0 {
		sayf("No project's filters are trusted.")
	}
	for _, path := range slices.Sorted(maps.Keys(sums)) {
		standing := "missing"
		if f := filters.Project(filepath.Dir(filepath.Dir(path))); f != nil && f.Path == path {
			standing = string(f.Standing)
		}
		sayf("%-8s %.12s  %s", standing, sums[path], path)
	}
	return err
}

type untrustCmd struct{}

func (untrustCmd) Run() error {
	path := filepath.Join(workingDir(), filters.ProjectFile)
	if f := filters.Project(""); f != nil {
		path = f.Path
	}
	was, err := filters.Untrust(path)
	if err != nil {
		return err
	}
	outcome := "was not trusted."
	if was {
		outcome = "is no longer trusted."
	}
	sayf("%s %s", path, outcome)
	if filters.TrustedByEnvironment() {
		sayf("It still applies while RTK_TRUST_PROJECT_FILTERS=1 is set.")
	}
	return nil
}
