package protocol

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A Call is what is known of the request that a result answers.
type Call struct {
	// Arguments is the JSON Schema of what the handler is given, or nil.
	Arguments *jsontree.Value
	// IsValidated says that the SDK checks the result as it is. Otherwise the client checks what JSON makes of it.
	IsValidated bool
}

// A native is a value of JavaScript's own, and what becomes of it in JSON.
type native struct {
	name, help string
	json       string // "" where JSON.stringify throws
	isEmptied  bool
}

var natives = map[behavior.Form]native{
	behavior.AsPromise:   {"a promise", "await it, or give a list of them to Promise.all()", "object", true},
	behavior.AsBigInt:    {"a bigint", "convert it with String() or Number()", "", false},
	behavior.AsDate:      {"a Date", "call toISOString()", "string", false},
	behavior.AsURL:       {"a URL", "use its href", "string", false},
	behavior.AsBuffer:    {"a Buffer", "call toString() with an encoding", "object", false},
	behavior.AsMethod:    {"a function", "call it", "function", false},
	behavior.AsNotFinite: {jsontree.NotFinite, "check what it is computed from", "null", false},
	behavior.AsSet:       {"a Set", "spread it into an array", "object", true},
	behavior.AsMap:       {"a Map", "convert it with Object.fromEntries()", "object", true},
}

// checkForm holds to a schema's type a value whose shape would pass, as that of a promise of a string does.
func (c *checker) checkForm(rules *jsontree.Value, s behavior.Shape, at place) *Violation {
	if s.Form == behavior.AsKind {
		return nil
	}
	if reference := rules.Get("$ref").Str(); reference != "" && rules.Get("type") == nil {
		rules = schema.Resolve(c.root, reference)
	}
	types := schema.Types(rules)
	admits := func(actual string) bool {
		return len(types) == 0 || rules.Get("type").HasUnknown() || slices.ContainsFunc(types, func(name string) bool {
			return name == actual || name == "integer" && actual == "number" || typeWords[name] == ""
		})
	}
	wrong := func(what, help string) *Violation {
		return &Violation{Path: at.path, Site: at.site, Found: at.holding(what, rules), Help: help, IsOfMissing: s.Form == behavior.AsNotFinite}
	}
	n, isNative := natives[s.Form]
	switch actual := c.primitiveType(s); {
	case !isNative && actual != "" && !admits(actual) && typeOf(s) != actual, actual == "string" && !admits(actual) && !hasWords(s) && constantOf(s) == nil:
		return wrong(typeWords[actual], "make it "+typeWords[types[0]])
	case !isNative, len(types) == 0:
		return nil
	case n.json != "object" && !c.IsValidated && admits(n.json):
		return nil
	case n.json == "object" && admits(n.json) && !c.IsValidated && rules.Get("required") == nil && s.Form != behavior.AsPromise:
		return nil
	default:
		return wrong(n.name, n.help)
	}
}

// primitiveType returns the JSON type that a shape's form gives it, or "".
func (c *checker) primitiveType(s behavior.Shape) string {
	switch s.Form {
	case behavior.AsString:
		return "string"
	case behavior.AsNumber:
		return "number"
	case behavior.AsSent:
	default:
		return ""
	}
	found := ""
	for _, piece := range s.Pieces {
		if piece.Path != behavior.Arguments {
			continue
		}
		declared := c.Arguments
		for key := range strings.FieldsFuncSeq(piece.Argument, func(r rune) bool { return r == '.' }) {
			declared = declared.Get("properties", key)
		}
		// The items of a list are followed as the list is, and so cannot be told from it.
		name := strings.Replace(declared.Get("type").Str(), "integer", "number", 1)
		if typeWords[name] == "" || name == "array" || found != "" && found != name || len(s.Pieces) > 1 && name != "number" {
			return ""
		}
		found = name
	}
	return found
}

// CheckJSON returns the first part of a tool's structured content that JSON loses or refuses, whatever its schema says.
func CheckJSON(content behavior.Value) []Violation {
	return checkJSON(content, place{path: []string{"structuredContent"}})
}

func checkJSON(value behavior.Value, at place) []Violation {
	for _, s := range value {
		n, isNative := natives[s.Form]
		switch {
		case isNative && n.json == "":
			return []Violation{{Path: at.path, Site: at.site, Found: at.holding(n.name, nil), Help: n.help}}
		case n.isEmptied:
			return []Violation{{Effect: Blanked, Path: at.path, Site: at.site, Found: at.holding(n.name, nil), Help: n.help}}
		case s.Class != "" || s.Parsed || s.Field("toJSON") != nil:
			continue
		}
		found := checkJSON(s.Items, place{path: at.path, isItem: true, site: at.site})
		for _, field := range s.Fields {
			found = append(found, checkJSON(field.Value, at.key(field.Name, field.Key))...)
		}
		if len(found) > 0 {
			return found[:1]
		}
	}
	return nil
}
