package rewrite

var runnersRows = []Row{}
