package rewrite

var ghRows = []Row{}
