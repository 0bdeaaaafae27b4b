package stale

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

type identity struct {
	kind model.Kind
	name string
}

// InDefinitions compares what the source defines with what the build does. Served gives a
// definition's input schema.
func InDefinitions(written, built *model.Code, served func(*model.Definition) *jsontree.Value) *Evidence {
	inSource, inBuild := index(written), index(built)
	for _, definition := range written.Definitions {
		other := inBuild[identify(definition)]
		switch {
		case inSource[identify(definition)] != definition:
		case other == nil && built.Complete() && !definition.Conditional: // a bundler may have settled the condition
			return &Evidence{definition.Span, fmt.Sprintf("it has no %s", definition)}
		case other == nil:
		case differ(definition.Description, other.Description):
			return &Evidence{definition.Description.Where().Or(definition.Span), fmt.Sprintf("it describes %s differently", definition)}
		case definition.Kind == model.Tool && differ(argumentNames(served(definition)), argumentNames(served(other))):
			return &Evidence{definition.Span, fmt.Sprintf("it gives %s other arguments", definition)}
		}
	}
	for _, definition := range built.Definitions {
		if inBuild[identify(definition)] != nil && inSource[identify(definition)] == nil && written.Complete() {
			return &Evidence{definition.Span, fmt.Sprintf("it still has %s, which the source does not", definition)}
		}
	}
	return nil
}

func identify(definition *model.Definition) identity {
	return identity{definition.Kind, definition.Name.Str()}
}

// index holds the first definition of each known name.
func index(code *model.Code) map[identity]*model.Definition {
	found := map[identity]*model.Definition{}
	for _, definition := range code.Definitions {
		if id := identify(definition); id.name != "" && found[id] == nil {
			found[id] = definition
		}
	}
	return found
}

// argumentNames is all of a schema that is sure to survive bundling, which may inline another Zod.
func argumentNames(schema *jsontree.Value) *jsontree.Value {
	if schema == nil || schema.HasUnknown() {
		return nil
	}
	names := jsontree.NewArray()
	for _, property := range schema.Get("properties").Entries() {
		names.Items = append(names.Items, jsontree.NewString(property.Key))
	}
	return names
}

func differ(a, b *jsontree.Value) bool {
	return a != nil && b != nil && !a.HasUnknown() && !b.HasUnknown() && !jsontree.Equal(a, b)
}
