package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// A naming is how a text stands to the names of the tools.
type naming uint8

const (
	partOfName naming = iota + 1 // `${group.name}_${action.name}`
	wholeName
)

func namesOf(definitions []*model.Definition) map[string]naming {
	names := map[string]naming{}
	for _, definition := range definitions {
		name := definition.Name.Str()
		for i, c := range name {
			if strings.ContainsRune("_-./", c) {
				names[name[:i]], names[name[i+1:]] = max(names[name[:i]], partOfName), max(names[name[i+1:]], partOfName)
			}
		}
		names[name] = wholeName
	}
	delete(names, "")
	return names
}

// tellsToolsApart reports whether a text under some key is what a handler finds a tool by: run(tool.method, args).
func (h *heap) tellsToolsApart(object *goja.Object, key, held string) bool {
	return (h.toolNames[held] == wholeName || h.toolNames[held] == partOfName && key == "name") && h.describesTool(object)
}

// describesTool reports whether an object holds another, as a definition holds its schema, and a record of state seldom does.
func (h *heap) describesTool(object *goja.Object) bool {
	return slices.ContainsFunc(h.frozen.Keys(object), func(key string) bool {
		held, _ := h.frozen.Property(object, key)
		return h.realm.Object(held) != nil
	})
}
