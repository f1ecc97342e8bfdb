package main

// version is this program's own.
var version = "0.1.0"

// compatible is the version of rtk-ai/rtk whose command line is accepted.
// Plugins read the first number that they find, and turn off a lower one.
const compatible = "1.2.1"

// versionLine is one line, since plugins parse it.
func versionLine() string {
	return "rtk " + compatible + " (compatible with that version of rtk-ai/rtk; this is rtk/rtk " +
		version + ")"
}
