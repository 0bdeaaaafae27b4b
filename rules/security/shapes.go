package security

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// eachShape visits a value and all that it holds. The site is a shape's own, or the nearest around it.
func eachShape(value behavior.Value, around behavior.Site, visit func(behavior.Shape)) {
	for _, shape := range value {
		if shape.Site == nil {
			shape.Site = around
		}
		visit(shape)
		eachShape(shape.Items, shape.Site, visit)
		for _, field := range shape.Fields {
			eachShape(field.Value, shape.Site, visit)
		}
	}
}

// eachResult visits every part of what a handler returns or throws to a model.
func eachResult(pass *rule.Pass, visit func(*behavior.Root, behavior.Shape)) {
	for _, root := range rule.Get(pass, analyzers.Flow).Roots {
		if root.Definition != nil && !root.IsTyped() {
			handler := func() source.Span { return root.Function.Span.Or(root.Definition.Span) }
			for _, results := range []behavior.Value{root.Returns, root.Throws} {
				eachShape(results, handler, func(shape behavior.Shape) { visit(root, shape) })
			}
		}
	}
}
