package manifest

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// ParseTOML reads a TOML file into the tree that JSON has. A table or an array has the span of its key,
// and a date is a string.
func ParseTOML(file *source.File) *Document {
	text := strings.TrimPrefix(file.Text, source.BOM)
	t := &tomlTree{Document: &Document{File: file}, start: len(file.Text) - len(text), tables: map[tomlKey]*jsontree.Value{}}
	root := &jsontree.Value{Kind: jsontree.Object, Span: file.Span(t.start, t.start)}
	var parser unstable.Parser
	parser.Reset([]byte(text))
	for table, depth := root, 0; t.Err == nil && parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			t.add(table, depth, expression)
		} else {
			table, depth = t.add(root, 0, expression)
		}
	}
	// The parser knows only the syntax. Decoding finds its errors again, and a key that is defined twice.
	if t.Err == nil {
		t.refuse(toml.Unmarshal([]byte(text), new(map[string]any)))
	}
	if t.Err == nil {
		t.Root = root
	}
	return t.Document
}

type tomlTree struct {
	*Document
	start  int // the length of a byte order mark
	tables map[tomlKey]*jsontree.Value
}

type tomlKey struct {
	table *jsontree.Value
	name  string
}

func (t *tomlTree) span(node *unstable.Node) source.Span {
	start := t.start + int(node.Raw.Offset)
	return t.File.Span(start, start+int(node.Raw.Length))
}

// add follows the dotted key of a header or a pair, and returns the table that it ends in.
func (t *tomlTree) add(table *jsontree.Value, depth int, expression *unstable.Node) (*jsontree.Value, int) {
	for keys := expression.Key(); keys.Next() && !t.isTooDeep(depth, t.span(keys.Node())); depth++ {
		key, at := tomlKey{table, string(keys.Node().Data)}, t.span(keys.Node())
		if keys.IsLast() && expression.Kind == unstable.KeyValue {
			table.Members = append(table.Members, jsontree.Member{Key: key.name, KeySpan: at, Value: t.value(expression.Value(), at, depth+1)})
			break
		}
		if t.tables[key] == nil {
			t.tables[key] = &jsontree.Value{Kind: jsontree.Object, Span: at}
			table.Members = append(table.Members, jsontree.Member{Key: key.name, KeySpan: at, Value: t.tables[key]})
		}
		table = t.tables[key]
		if keys.IsLast() && expression.Kind == unstable.ArrayTable {
			table.Kind, table.Items = jsontree.Array, append(table.Items, &jsontree.Value{Kind: jsontree.Object, Span: at})
		}
		if table.Kind == jsontree.Array {
			table = table.Items[len(table.Items)-1]
		}
	}
	return table, depth
}

func (t *tomlTree) value(node *unstable.Node, key source.Span, depth int) *jsontree.Value {
	value := &jsontree.Value{Span: t.span(node)}
	switch text := string(node.Data); node.Kind {
	case unstable.Array:
		value.Kind, value.Span = jsontree.Array, key
		for items := node.Children(); items.Next() && !t.isTooDeep(depth, key); {
			value.Items = append(value.Items, t.value(items.Node(), key, depth+1))
		}
	case unstable.InlineTable:
		value.Kind, value.Span = jsontree.Object, key
		for pairs := node.Children(); pairs.Next(); {
			t.add(value, depth, pairs.Node())
		}
	case unstable.Bool:
		value.Kind, value.Bool = jsontree.Bool, text == "true"
	case unstable.Integer:
		whole, _ := strconv.ParseInt(text, 0, 64) // decoding refuses what this does
		value.Kind, value.Number = jsontree.Number, float64(whole)
	case unstable.Float:
		value.Kind = jsontree.Number
		value.Number, _ = strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	default:
		value.Kind, value.Text = jsontree.String, text
	}
	return value
}

func (t *tomlTree) isTooDeep(depth int, at source.Span) bool {
	if depth >= MaxDepth && t.Err == nil {
		t.Err = &SyntaxError{Span: at, Message: fmt.Sprintf("arrays and tables nest deeper than the limit of %d", MaxDepth)}
	}
	return t.Err != nil
}

func (t *tomlTree) refuse(err error) {
	if err == nil {
		return
	}
	t.Err = &SyntaxError{Span: t.File.Top(), Message: strings.TrimPrefix(err.Error(), "toml: ")}
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		row, column := located.Position() // the column counts bytes
		line := t.File.Line(row)
		at := min(line.Start+max(column-1, 0), line.End)
		t.Err.Span = t.File.Span(at, at)
	}
}
