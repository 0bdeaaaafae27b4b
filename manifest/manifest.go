// Package manifest reads JSON documents with positions, validates them against a schema, and edits
// them without disturbing their format.
package manifest

import (
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Document is a JSON file. Comments, trailing commas and a byte order mark do not stop it from
// being read, so that the rest can be linted even where the host would refuse the file.
type Document struct {
	File *source.File
	Root *jsontree.Value // nil when the file does not parse
	Err  *SyntaxError    // why it does not

	Comments       []source.Span
	TrailingCommas []source.Span
}

// A SyntaxError is the first place at which a file stops being JSON.
type SyntaxError struct {
	Span    source.Span
	Message string
	// IsLimit says that the file may be sound, and is too large to be read.
	IsLimit bool
}

func (e *SyntaxError) Error() string { return e.Message }

// Get follows a path of keys from the root. A nil document has no values.
func (d *Document) Get(keys ...string) *jsontree.Value {
	if d == nil {
		return nil
	}
	return d.Root.Get(keys...)
}

// Opening returns the first character of an object or array: where to point when it lacks something.
func Opening(container *jsontree.Value) source.Span {
	span := container.Where()
	span.End = min(span.End, span.Start+1)
	return span
}

// A Duplicate is a member that JSON.parse drops, because a later one has the same key.
type Duplicate struct {
	Object *jsontree.Value
	Index  int // into Object.Members
	Winner jsontree.Member
}

// Duplicates returns the dropped members at any depth.
func (d *Document) Duplicates() []Duplicate {
	if d == nil || d.Root == nil {
		return nil
	}
	return appendDuplicates(nil, d.Root)
}

func appendDuplicates(found []Duplicate, value *jsontree.Value) []Duplicate {
	for _, item := range value.Items {
		found = appendDuplicates(found, item)
	}
	last := make(map[string]int, len(value.Members))
	for i, member := range value.Members {
		last[member.Key] = i
	}
	for i, member := range value.Members {
		if winner := last[member.Key]; winner != i {
			found = append(found, Duplicate{Object: value, Index: i, Winner: value.Members[winner]})
		} else {
			found = appendDuplicates(found, member.Value)
		}
	}
	return found
}
