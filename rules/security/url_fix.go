package security

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// encodeSegments is the fix for `/notes/${id}` and `/notes/${args.id}`. It needs consent, since an
// argument may be meant to hold slashes. There is none unless the template names each argument so.
func encodeSegments(route *behavior.Route) rule.Fix {
	spliced := route.Spliced.Span()
	if !spliced.IsValid() || route.Flaw != behavior.Unguarded || route.Undecided || route.Use.IsInlined {
		return rule.Fix{}
	}
	var edits []source.Edit
	for _, argument := range route.Arguments {
		found := segmentEdits(spliced, behavior.NameOf(argument))
		if len(found) == 0 {
			return rule.Fix{}
		}
		edits = append(edits, found...)
	}
	return rule.Fix{Title: "apply encodeURIComponent", Edits: edits}
}

// segmentEdits wraps each substitution that follows a slash, and is a name or a chain of members that ends in one.
func segmentEdits(template source.Span, name string) (edits []source.Edit) {
	for piece := js.TokenAt(template); template.Contains(piece.Span()); piece = piece.Next() {
		if piece.Kind() != js.Template || !strings.HasSuffix(piece.Text(), "/${") {
			continue
		}
		first, last := piece.Next(), piece.Next()
		for last.Next().Is(".", "?.") {
			last = last.Skip(2)
		}
		rest := last.Next()
		if first.Kind() == js.Name && last.Is(name) && rest.Kind() == js.Template && strings.HasPrefix(rest.Text(), "}") {
			edits = append(edits, first.Prepend("encodeURIComponent("), last.Append(")"))
		}
	}
	return edits
}
