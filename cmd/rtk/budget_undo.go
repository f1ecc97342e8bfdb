package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/rtk/rtk/internal/aside"
	"github.com/rtk/rtk/internal/edit"
	"github.com/rtk/rtk/internal/host"
)

func (c budgetCmd) undo(hosts []trimmer) error {
	var errs []error
	anything := false
	for _, h := range hosts {
		record, err := aside.Load(h.Name(), h.History().Where)
		if err == nil && record.Blank() {
			continue
		}
		anything = true
		if err == nil {
			err = bringBack(h, record, c.DryRun)
		}
		if err != nil {
			errs = append(errs, fmt.Errorf("%s: %w", h.Title(), err))
		}
	}
	if !anything {
		sayf("Nothing is set aside, so there is nothing to undo.")
	}
	return errors.Join(errs...)
}

func bringBack(h trimmer, record aside.Record, dryRun bool) error {
	plan, err := record.PlanUndo(h)
	if err != nil {
		return err
	}
	if dryRun {
		return preview(h, plan)
	}
	if err := record.Undo(plan); err != nil {
		return err
	}
	for _, c := range plan.Changes {
		if c.After == nil {
			plan.Notef("%s held only what rtk had added.", filepath.Base(c.Path))
		}
	}
	plan.Notef("Brought back %s. Restart %s to have them again.", groupCounts(record.Groups), h.Title())
	describe(h, plan)
	return nil
}

// uninstall removes rtk's hook, and what `rtk budget --apply` added.
func (c initCmd) uninstall(h host.Host, where host.Setup) error {
	t, canTrim := h.(trimmer)
	if !canTrim {
		return c.change(h, where)
	}
	record, err := aside.Load(h.Name(), h.History().Where)
	if err != nil || record.Blank() {
		return errors.Join(err, c.change(h, where))
	}
	plan, err := h.Uninstall(where) // change reports the error
	staysInstalled := !where.Global && leavesGlobalHook(plan, h.Inspect(where.Dir).Hooks)
	if staysInstalled || errors.Is(err, host.ErrNoLocal) {
		sayf("%s: the unused tools and skills stay set aside; `rtk budget --undo` brings them back.", h.Title())
		return c.change(h, where)
	}
	// The later of the two is undone first, so that each finds the settings as it left them.
	dryRun := c.previews()
	installedLater := plan.Receipt != nil && plan.Receipt.Time.After(record.Last) && record.Edited()
	if installedLater {
		return errors.Join(c.change(h, where), bringBack(t, record, dryRun))
	}
	return errors.Join(bringBack(t, record, dryRun), c.change(h, where))
}

// leavesGlobalHook reports whether rtk is still installed for all projects after an uninstall.
func leavesGlobalHook(uninstall host.Plan, hooks []host.Installed) bool {
	return slices.ContainsFunc(hooks, func(hook host.Installed) bool {
		removed := slices.ContainsFunc(uninstall.Changes, func(c edit.Change) bool { return c.Path == hook.File })
		return hook.Project == "" && hook.Binary != "" && !removed
	})
}
