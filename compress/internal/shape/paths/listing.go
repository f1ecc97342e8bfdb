package paths

import (
	"cmp"

	"github.com/rtk/rtk/compress/internal/engine"
	"github.com/rtk/rtk/compress/internal/scan"
)

// regroupedNote stands above a listing whose order was given up.
const regroupedNote = "[grouped by folder]"

// A Listing is a list of paths that is written as [Group] does, with each folder
// as a record for the size limit.
type Listing struct {
	Lines     []string // a part of what Fold was given
	Paths     []string // the path on each line, or "" for a line that needs no mention
	KeepOrder bool
}

// A folder is the paths of a listing that are written together.
type folder struct {
	paths       []string
	first, last int // the lines that they came from
}

func (f folder) name() string { return ParentFolder(f.paths[0]) }

// Write brings the paths of a folder together if that saves more than the note
// that says so.
func (l Listing) Write(out *engine.Sink) {
	folders := l.runs()
	merged := scan.Map(scan.GroupInOrder(folders, folder.name), merge)
	if !l.KeepOrder && len(merged) < len(folders) && size(folders)-size(merged) > len(regroupedNote) {
		out.Alert(regroupedNote)
		folders = merged
	}
	for _, f := range folders {
		out.From(l.Lines[f.first : f.last+1])
		out.Begin(&engine.Record{Name: cmp.Or(f.name(), "./"), Count: len(f.paths), Unit: "name", Rank: f.rank()})
		out.Quote(folderLines(f.paths)...)
	}
	out.From(nil)
	out.Within(nil)
}

// runs splits the paths wherever the folder changes.
func (l Listing) runs() (folders []folder) {
	for i, path := range l.Paths {
		if path == "" {
			continue
		}
		if len(folders) == 0 || folders[len(folders)-1].name() != ParentFolder(path) {
			folders = scan.Push(folders, folder{first: i})
		}
		f := &folders[len(folders)-1]
		f.paths, f.last = append(f.paths, path), i
	}
	return folders
}

func merge(runs []folder) folder {
	whole := folder{first: runs[0].first, last: runs[len(runs)-1].last}
	for _, run := range runs {
		whole.paths = append(whole.paths, run.paths...)
	}
	return whole
}

func size(folders []folder) (bytes int) {
	for _, f := range folders {
		for _, text := range folderLines(f.paths) {
			bytes += len(text) + 1
		}
	}
	return bytes
}

// rank is that of the folder's most important file.
func (f folder) rank() engine.Rank {
	rank := engine.Generated
	for _, path := range f.paths {
		rank = min(rank, engine.RankOf(path))
		if rank == engine.Code {
			break // no file ranks before it
		}
	}
	return rank
}
