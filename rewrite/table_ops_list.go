package rewrite

var opsRows = []Row{}
