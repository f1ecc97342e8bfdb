package rewrite

var gorustRows = []Row{}
