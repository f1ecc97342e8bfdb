package rewrite

var nativeRows = []Row{}
