package manifest

import (
	"cmp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A style is how new JSON must look to fit in at one place in a file.
type style struct {
	newline string
	step    string // one level of indentation
	indent  string // of the line on which the new text starts
	inline  bool
	space   string // after a colon, or a comma on one line
}

func styleAt(place source.Span) style {
	file := place.File
	if !strings.ContainsAny(strings.TrimSpace(file.Text), "\r\n") {
		if strings.Contains(file.Text, `": `) {
			return style{inline: true, space: " "}
		}
		return style{inline: true}
	}
	s := style{
		newline: file.Text[file.Line(1).End:file.Line(2).Start],
		indent:  indentOf(place.Line()),
		space:   " ",
	}
	for line := 2; line <= file.LineCount() && s.step == ""; line++ {
		if text := strings.TrimSpace(file.Line(line).Text()); strings.HasPrefix(text, `"`) {
			s.step = indentOf(file.Line(line))
		}
	}
	s.step = cmp.Or(s.step, "  ")
	return s
}

func indentOf(line source.Span) string {
	return strings.TrimSuffix(line.Text(), strings.TrimLeft(line.Text(), " \t"))
}

func startsLine(span source.Span) bool {
	before := strings.TrimRight(span.File.Text[span.File.Top().Start:span.Start], " \t")
	return before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\r")
}

func (s style) render(value *jsontree.Value) string {
	if size(value) == 0 {
		return value.JSON()
	}
	opener, closer, padding := "{", "}", s.space
	if value.Kind == jsontree.Array {
		opener, closer, padding = "[", "]", ""
		s.inline = s.inline || !slices.ContainsFunc(value.Items, func(item *jsontree.Value) bool { return size(item) > 0 })
	}
	if s.inline {
		return opener + padding + s.elements(value) + padding + closer
	}
	inner := s
	inner.indent += s.step
	return opener + s.newline + inner.indent + inner.elements(value) + s.newline + s.indent + closer
}

// elements renders what stands between the brackets. As in JSON.stringify, a member that JSON
// cannot hold is left out.
func (s style) elements(container *jsontree.Value) string {
	var parts []string
	for _, item := range container.Items {
		parts = append(parts, s.render(item))
	}
	for _, member := range container.Entries() {
		if kind := member.Value.Type(); kind != jsontree.Absent && kind != jsontree.Function && kind != jsontree.Unknown {
			parts = append(parts, jsontree.NewString(member.Key).JSON()+":"+s.space+s.render(member.Value))
		}
	}
	return strings.Join(parts, s.separator())
}

func (s style) separator() string {
	if s.inline {
		return "," + s.space
	}
	return "," + s.newline + s.indent
}
