package bundle

import (
	"bytes"

	"github.com/go-sourcemap/sourcemap"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A foreignMap is a source map that came with the package. The library checks none of the indexes in
// one and panics on a bad one, which here only means that a place stays in the built file.
type foreignMap struct {
	consumer *sourcemap.Consumer
	// namesDependency is false when it is plain without a search that no source is a dependency's.
	namesDependency bool
}

// parseForeignMap returns nil for a map that cannot be used.
func parseForeignMap(data []byte) *foreignMap {
	defer func() { _ = recover() }()
	consumer, err := sourcemap.Parse("", data)
	if err != nil {
		return nil
	}
	return &foreignMap{consumer, bytes.Contains(data, []byte("node_modules"))}
}

// origin returns the name "" for a position that is not mapped.
func (m *foreignMap) origin(at source.Position) (string, source.Position) {
	defer func() { _ = recover() }()
	name, _, line, column, _ := m.consumer.Source(at.Line, at.Column-1)
	return name, source.Position{Line: line, Column: column + 1}
}

// content returns the copy of a source file that the map holds, or "".
func (m *foreignMap) content(name string) string { return m.consumer.SourceContent(name) }
