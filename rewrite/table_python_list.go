package rewrite

var pythonRows = []Row{}
