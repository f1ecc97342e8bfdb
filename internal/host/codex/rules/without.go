package rules

// WithoutRTK takes rtk off the commands that the model itself put behind it,
// for any agent whose rules would not see them there.
func WithoutRTK(line, binary string) string { return withoutRTK(line, binary) }
