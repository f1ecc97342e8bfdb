package meter

// A Sample is a writer that measures a text and keeps its start, which is all that is counted.
type Sample struct {
	Most  int // the bytes to keep
	Start []byte
	Size  int64 // of all that was written
}

// Write never fails.
func (s *Sample) Write(p []byte) (int, error) {
	s.Size += int64(len(p))
	s.Start = append(s.Start, p[:min(len(p), s.Most-len(s.Start))]...)
	return len(p), nil
}
