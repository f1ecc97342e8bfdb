// Package golden holds real output of the tools that rtk compresses, and the
// tests that hold the compressors to it.
//
// Each case is a txtar file, testdata/TOOL/NAME.txtar, made by ./capture:
//
//	command: git status
//	exit: 0
//	from: git version 2.39.5
//	-- output --
//	what the tool printed, with stdout and stderr merged
//	-- facts --
//	what must survive, one fact a line
//	-- want --
//	what rtk makes of it
//
// The header may also say "level: tight" or "level: lossless", and
// "route: wrap" for output that a script might be reading.
//
// Each case also runs with its command withheld, so that the content must pick the
// compressors. Where that gives another result, NAME.withheld holds it.
//
// Facts are written by whoever adds the case and are never regenerated, so that
// `go test ./golden -update`, which rewrites want, cannot hide a loss. A fact
// must hold in the output as well as in every result, however a flush splits it.
// In a fact, " … " separates parts that must appear in that order, and " || "
// separates wordings of which one must hold.
package golden
