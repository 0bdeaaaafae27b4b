package manifest

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// The functions here take values of a parsed Document, and return no edits when the value is absent
// or of the wrong kind, or when what is to be written is not all the author's own. The edits of one call
// never overlap; those of two calls on the same or neighbouring elements may, so put them in separate fixes.

// isWritable is false for what only a run of the code gave, and for text that decoding has damaged.
func isWritable(value *jsontree.Value) bool {
	return value.IsStated() && !isDamaged(value)
}

func isDamaged(value *jsontree.Value) bool {
	return strings.ContainsRune(value.Str(), utf8.RuneError) || slices.ContainsFunc(value.Elements(), isDamaged) ||
		slices.ContainsFunc(value.Entries(), func(member jsontree.Member) bool { return isDamaged(member.Value) })
}

// DeletesComment reports whether an edit of a JSON file takes a comment with it.
func DeletesComment(edit source.Edit) bool {
	if path.Ext(edit.Span.File.Path) != ".json" {
		return false
	}
	inString := false
	for text, i := edit.Span.Text(), 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case c == '/' && !inString:
			return true
		}
	}
	return false
}

// Replace puts value where old is written.
func Replace(old, value *jsontree.Value) []source.Edit {
	if !old.Where().IsValid() || !isWritable(value) {
		return nil
	}
	style := styleAt(old.Span)
	if size(old) > 0 {
		style.inline = style.inline || !startsLine(elementAt(old, 0))
	}
	return []source.Edit{{Span: old.Span, Text: style.render(value)}}
}

// Set gives the path of keys below object a value. Missing keys are added last, and a value on the
// way that is not an object is replaced by one.
func Set(object, value *jsontree.Value, keys ...string) []source.Edit {
	for len(keys) > 0 && object.Get(keys[0]) != nil {
		object, keys = object.Get(keys[0]), keys[1:]
	}
	for _, key := range slices.Backward(keys) {
		value = jsontree.NewObject().Set(key, value)
	}
	if len(keys) == 0 || object.Type() != jsontree.Object {
		return Replace(object, value)
	}
	return insert(object, len(object.Members), value)
}

// InsertAfter adds a member after the one called after, or last when there is none.
func InsertAfter(object *jsontree.Value, after, key string, value *jsontree.Value) []source.Edit {
	if object.Type() != jsontree.Object {
		return nil
	}
	count := len(object.Members)
	if i := slices.IndexFunc(object.Members, func(member jsontree.Member) bool { return member.Key == after }); i >= 0 {
		count = i + 1
	}
	return insert(object, count, jsontree.NewObject().Set(key, value))
}

// Extend adds the members of another object to the end of an object, which must not have their keys.
func Extend(object, added *jsontree.Value) []source.Edit {
	if object.Type() != jsontree.Object || size(added) == 0 {
		return nil
	}
	return insert(object, len(object.Members), added)
}

// Append adds items to the end of an array.
func Append(array *jsontree.Value, items ...*jsontree.Value) []source.Edit {
	if array.Type() != jsontree.Array || len(items) == 0 {
		return nil
	}
	return insert(array, len(array.Items), jsontree.NewArray(items...))
}

// Rename changes a member's key.
func Rename(member jsontree.Member, key string) []source.Edit {
	if !member.KeySpan.IsValid() {
		return nil
	}
	return []source.Edit{{Span: member.KeySpan, Text: jsontree.NewString(key).JSON()}}
}

// Remove deletes the member that Get would find.
func Remove(object *jsontree.Value, key string) []source.Edit {
	member := object.Member(key)
	if member.Value == nil {
		return nil
	}
	return RemoveAt(object, slices.Index(object.Members, member))
}

// RemoveAt deletes one item of an array or member of an object, with its comma. Comments beside it stay.
func RemoveAt(container *jsontree.Value, index int) []source.Edit {
	if index < 0 || index >= size(container) {
		return nil
	}
	file, doomed := container.Span.File, elementAt(container, index)
	from, to := container.Span.Start+1, container.Span.End-1
	if index+1 < size(container) {
		rest := file.Text[commaAfter(doomed).End:]
		return deletions(file.Span(doomed.Start, len(file.Text)-len(strings.TrimLeft(rest, whitespace))))
	}
	if index > 0 {
		from, to = elementAt(container, index-1).End, doomed.End
	}
	if strings.Trim(file.Text[from:doomed.Start]+file.Text[doomed.End:to], whitespace+",") == "" {
		return deletions(file.Span(from, to))
	}
	comma := commaAfter(doomed)
	if !comma.IsValid() && index > 0 {
		comma = commaAfter(elementAt(container, index-1))
	}
	return deletions(comma, doomed)
}

// RemoveComments deletes every comment, and the lines that held nothing else.
func (d *Document) RemoveComments() []source.Edit {
	var edits []source.Edit
	text, done := d.File.Text, 0
	for _, comment := range d.Comments {
		start := done + len(strings.TrimRight(text[done:comment.Start], " \t"))
		end := len(text) - len(strings.TrimLeft(text[comment.End:], " \t"))
		lineBreak := len(text[end:]) - len(strings.TrimPrefix(strings.TrimPrefix(text[end:], "\r"), "\n"))
		switch {
		case lineBreak == 0:
			start = max(comment.Start, done)
		case startsLine(comment):
			end += lineBreak
		}
		edits, done = append(edits, source.Edit{Span: d.File.Span(start, end)}), end
	}
	return edits
}

// RemoveTrailingCommas deletes every comma that follows a last element.
func (d *Document) RemoveTrailingCommas() []source.Edit { return deletions(d.TrailingCommas...) }

// insert puts the elements of added after the first count elements of container.
func insert(container *jsontree.Value, count int, added *jsontree.Value) []source.Edit {
	if !container.Span.IsValid() || !isWritable(added) {
		return nil
	}
	file := container.Span.File
	if count == 0 {
		inside := file.Span(container.Span.Start+1, container.Span.End-1)
		if strings.Trim(inside.Text(), whitespace) != "" {
			inside.End = inside.Start
		}
		text := styleAt(container.Span).render(added)
		return []source.Edit{{Span: inside, Text: text[1 : len(text)-1]}}
	}
	previous := elementAt(container, count-1)
	style := styleAt(previous)
	style.inline = style.inline || !startsLine(previous)
	return []source.Edit{{Span: file.Span(previous.End, previous.End), Text: style.separator() + style.elements(added)}}
}

func size(container *jsontree.Value) int {
	if container == nil {
		return 0
	}
	return len(container.Items) + len(container.Members)
}

func elementAt(container *jsontree.Value, index int) source.Span {
	if container.Kind == jsontree.Array {
		return container.Items[index].Span
	}
	member := container.Members[index]
	return member.KeySpan.File.Span(member.KeySpan.Start, member.Value.Span.End)
}

// commaAfter returns nowhere when no comma follows the element.
func commaAfter(element source.Span) source.Span {
	p := parser{Document: &Document{File: element.File}, text: element.File.Text, at: element.End}
	p.skipTrivia()
	if p.sees(",") {
		return element.File.Span(p.at, p.at+1)
	}
	return source.Span{}
}

func deletions(spans ...source.Span) []source.Edit {
	var edits []source.Edit
	for _, span := range spans {
		if span.IsValid() {
			edits = append(edits, source.Edit{Span: span})
		}
	}
	return edits
}
