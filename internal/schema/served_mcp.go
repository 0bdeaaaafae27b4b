package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

func mcpLegacy(n *Node, input bool) Served {
	if !n.isShape() {
		return Served{JSON: unknownAt(n.Span)} // its fields would be taken from the object's own keys
	}
	return byZod3(n.asObject(Zod3), input)
}

func mcp1(n *Node, input bool) Served {
	if n.isShape() {
		older, someOlder := n.findField(func(field *Node) bool { return !field.Library.IsZod4() })
		newer, someNewer := n.findField(func(field *Node) bool { return field.Library.IsZod4() })
		switch {
		case someOlder && someNewer:
			return failed(Registering, older.Span, quoted(newer.Name)+" is a Zod 4 type and "+quoted(older.Name)+" is not", oneZod)
		case someOlder:
			n = n.asObject(Zod3)
		default:
			n = n.asObject(Zod4)
		}
	}
	switch {
	case n.Kind == JSON:
		return failed(Registering, n.Span, "the schema is plain JSON, not a Zod type or a raw shape", "write it with Zod, or list the tool from a request handler")
	case n.Kind != Object && !input:
		return Served{}
	case n.Kind != Object:
		return Served{JSON: noParameters(n.Span), Checked: n, Losses: hiddenBy(n)}
	case n.Library == Zod3:
		return byZod3(n, input)
	default:
		return byZod4(n, Zod4Options{Target: Target07, Input: input})
	}
}

// hiddenBy returns the loss that a root other than an object causes, unless it declares nothing anyway.
func hiddenBy(n *Node) []Loss {
	core := n.Core()
	if slices.Contains([]Kind{Void, Undefined, Null, Never}, core.Kind) || core.Kind == Object && len(core.Fields) == 0 {
		return nil
	}
	return []Loss{{Kind: Emptied, Span: n.Span, What: n.Written()}}
}

func mcp2(n *Node, input bool) Served {
	if n.isShape() {
		if field, found := n.findField(func(field *Node) bool { return !field.Library.IsZod4() }); found {
			return failed(Registering, field.Span, quoted(field.Name)+" is not a Zod 4 type", `build every field with "zod/v4"`)
		}
		n = n.asObject(Zod4)
	}
	switch {
	case n.Kind == JSON:
		return failed(Registering, n.Span, "the schema is plain JSON", "wrap it in fromJsonSchema()")
	case n.Library == Zod3:
		return failed(Listing, n.Span, "version 2 of the MCP SDK cannot convert a Zod 3 type", "upgrade to Zod 4.2 or later")
	}
	served := byZod4(n, Zod4Options{Input: input, AsMethod: n.Library == Zod4})
	switch types := served.JSON.Get("type"); {
	case input && types != nil && types.Str() != "object":
		return failed(Listing, n.Span, "the root has type "+types.JSON()+", not \"object\"", "make the root a z.object()")
	case input:
		with(served.JSON, "type", text("object"))
	case served.Failure == nil && types.Str() != "object":
		served.JSON = unknownAt(n.Span) // it is wrapped in an object, or not, as each client's protocol needs
	}
	return served
}

func fastMCP(n *Node, closed bool) Served {
	var served Served
	switch n.Library {
	case NoLibrary:
		return failed(Listing, n.Span, "the schema is a plain object, not a Standard Schema", "use z.object()")
	case Zod3:
		served = Served{JSON: ZodToJSONSchema(n, nil), Checked: n}
	default:
		// Zod Mini has no converter of its own, and the fallback describes the output.
		served = byZod4(n, Zod4Options{Target: Target07, Input: n.Library == Zod4, AsMethod: n.Library == Zod4})
	}
	if closed && served.JSON.Type() == jsontree.Object {
		served.JSON = closeObjects(served.JSON)
	}
	return served
}

func closeObjects(schema *jsontree.Value) *jsontree.Value {
	schema = shallowCopy(schema).Set("additionalProperties", jsontree.NewBool(false))
	if properties := schema.Get("properties"); properties != nil {
		properties = shallowCopy(properties)
		for i, property := range properties.Members {
			if property.Value.Get("type").Str() == "object" {
				properties.Members[i].Value = closeObjects(property.Value)
			}
		}
		schema.Set("properties", properties)
	}
	return schema
}
