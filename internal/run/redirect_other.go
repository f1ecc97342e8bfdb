//go:build unix && !linux && !darwin

package run

// On this system rtk learns nothing of other processes.

func ancestorRedirected(bool) bool { return false }

func parentOf(int) int { return 0 }

func nameOf(int) string { return "" }
