package rewrite

var jsRows = []Row{}
