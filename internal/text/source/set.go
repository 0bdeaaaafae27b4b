package source

import (
	"go/token"
	"sync"
)

// A Set gives the files of one lint their go/token positions, which go/analysis diagnostics carry.
type Set struct {
	Tokens *token.FileSet

	mu     sync.Mutex
	tokens map[*File]*token.File
	files  map[*token.File]*File
}

// NewSet returns an empty set.
func NewSet() *Set {
	return &Set{Tokens: token.NewFileSet(), tokens: map[*File]*token.File{}, files: map[*token.File]*File{}}
}

// Range converts a span, adding its file to the set on first use.
func (s *Set) Range(span Span) (pos, end token.Pos) {
	if !span.IsValid() {
		return token.NoPos, token.NoPos
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	file, ok := s.tokens[span.File]
	if !ok {
		file = s.Tokens.AddFile(span.File.Path, -1, len(span.File.Text))
		s.tokens[span.File], s.files[file] = file, span.File
	}
	return file.Pos(span.Start), file.Pos(span.End)
}

// Span is the inverse of Range.
func (s *Set) Span(pos, end token.Pos) Span {
	file := s.Tokens.File(pos)
	if file == nil {
		return Span{}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.files[file].Span(file.Offset(pos), file.Offset(end))
}
