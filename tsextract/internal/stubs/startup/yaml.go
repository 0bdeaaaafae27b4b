package startup

import (
	"errors"

	"github.com/dop251/goja"
	"go.yaml.in/yaml/v3"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// yamlReaders names, for each YAML library, its function that reads one document.
var yamlReaders = map[string]string{"yaml": "parse", "js-yaml": "load"}

// yamlModule reads what a package keeps in YAML files of its own, such as a list of its tools.
func yamlModule(realm *sandbox.Realm, specifier string) goja.Value {
	path := specifier + "." + yamlReaders[specifier] + "()"
	return realm.StandIn(specifier, sandbox.Members{yamlReaders[specifier]: func(call goja.FunctionCall) goja.Value {
		text := call.Argument(0).String()
		var document yaml.Node
		// Decoding refuses what the conversion below could not survive: cycles and floods of aliases.
		if realm.HasUnknownText(text) || errors.Join(yaml.Unmarshal([]byte(text), &document), document.Decode(new(any))) != nil || len(document.Content) == 0 {
			return realm.Unknown(path)
		}
		return fromYAML(realm, document.Content[0])
	}})
}

// fromYAML keeps the order of keys, which a Go map would lose.
func fromYAML(realm *sandbox.Realm, node *yaml.Node) goja.Value {
	switch node.Kind {
	case yaml.AliasNode:
		return fromYAML(realm, node.Alias)
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = fromYAML(realm, item)
		}
		return realm.VM.NewArray(items...)
	case yaml.MappingNode:
		object := realm.VM.NewObject()
		for i := 0; i+1 < len(node.Content); i += 2 {
			key, value := node.Content[i], fromYAML(realm, node.Content[i+1])
			if key.Tag != "!!merge" {
				realm.Set(object, key.Value, value)
				continue
			}
			for _, inherited := range realm.Keys(value) {
				if object.Get(inherited) == nil {
					realm.Set(object, inherited, realm.Get(value, inherited))
				}
			}
		}
		return object
	}
	var scalar any
	if node.Tag == "!!timestamp" || node.Decode(&scalar) != nil {
		scalar = node.Value
	}
	return realm.VM.ToValue(scalar)
}
