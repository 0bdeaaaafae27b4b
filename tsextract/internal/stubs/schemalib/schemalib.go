// Package schemalib stands in for the schema libraries other than Zod: Valibot, ArkType and TypeBox. It builds
// their common types and converts them as the libraries do. Any other type is an unknown value, and so is the
// result of validating anything.
package schemalib

import (
	_ "embed"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// Packages are those that Install stands in for.
var Packages = []string{"valibot", "@valibot/to-json-schema", "arktype", "@sinclair/typebox", "typebox"}

var (
	//go:embed glue/valibot.js
	valibotScript string
	//go:embed glue/arktype.js
	arkTypeScript string
	//go:embed glue/arktype-parser.js
	arkTypeParserScript string
	//go:embed glue/typebox.js
	typeBoxScript string

	valibot       = sandbox.NewGlue("schemalib:valibot", valibotScript)
	arkType       = sandbox.NewGlue("schemalib:arktype", arkTypeScript)
	arkTypeParser = sandbox.NewGlue("schemalib:arktype-parser", arkTypeParserScript)
	typeBox       = sandbox.NewGlue("schemalib:typebox", typeBoxScript)
)

// Install provides the stand-ins. Version gives a dependency's version, or else its range.
func Install(realm *sandbox.Realm, version func(dependency string) string) {
	realm.Provide(func(specifier string) goja.Value {
		if !slices.Contains(Packages, specifier) {
			return nil
		}
		var exports goja.Value
		switch host := hostFor(realm, specifier); specifier {
		case "valibot", "@valibot/to-json-schema":
			exports = realm.Get(realm.Run(valibot, host), specifier)
		case "arktype":
			exports = realm.Run(arkType, host, realm.Run(arkTypeParser, host), realm.VM.ToValue(allows(version(specifier), ">=3")))
		default:
			exports = realm.Run(typeBox, host, realm.VM.ToValue(specifier == "typebox"))
		}
		members := sandbox.Members{}
		for _, name := range realm.Keys(exports) {
			members[name] = realm.Get(exports, name)
		}
		return realm.StandIn(specifier, members)
	})
}

func allows(version, wanted string) bool {
	declared, isRange := npm.ParseRange(version)
	newer, _ := npm.ParseRange(wanted)
	return !isRange || declared.Overlaps(newer)
}

// hostFor returns the Host of glue/host.d.ts.
func hostFor(realm *sandbox.Realm, library string) goja.Value {
	return realm.NewObject(sandbox.Members{
		"unknown": func(call goja.FunctionCall) goja.Value { return realm.Unknown(library + call.Argument(0).String()) },
		"isUnknown": func(call goja.FunctionCall) goja.Value {
			value := call.Argument(0)
			return realm.VM.ToValue(realm.IsUnknown(value) || goja.IsString(value) && realm.HasUnknownText(value.String()))
		},
		"place": func(call goja.FunctionCall) goja.Value {
			target, written, writtenKey := realm.Object(call.Argument(0)), realm.Object(call.Argument(2)), call.Argument(3).String()
			if target != nil && written != nil {
				realm.NoteOrigin(target, call.Argument(1).String(), realm.OriginOf(written, writtenKey, realm.Get(written, writtenKey)))
			}
			return goja.Undefined()
		},
	})
}
