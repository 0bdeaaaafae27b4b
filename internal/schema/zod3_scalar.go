package schema

import (
	"cmp"
	"math"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

func (c *zod3) scalar(n *Node) *jsontree.Value {
	switch n.Kind {
	case String:
		return c.string(n)
	case Number:
		return c.bounds(typed(n.Span, "number"), n)
	case BigInt:
		return c.bounds(typed(n.Span, "integer").Set("format", text("int64")), n)
	case Boolean:
		return typed(n.Span, "boolean")
	case Null:
		if c.target == targetOpenAPI {
			return objectAt(n.Span).Set("enum", list(text("null"))).Set("nullable", jsontree.NewBool(true))
		}
		return typed(n.Span, "null")
	case Date:
		return c.date(n, c.options.Get("dateStrategy"))
	case Literal:
		return c.literal(n)
	case Enum:
		return typed(n.Span, "string").Set("enum", list(n.Values...))
	case NativeEnum:
		types := []string{"string", "number"}
		if shared := sharedType(n.Values); shared != "" {
			types = []string{shared}
		}
		return objectAt(n.Span).Set("type", oneOrMany(types)).Set("enum", list(n.Values...))
	default:
		return nil
	}
}

func literalType(n *Node) string {
	if n.Foreign == "bigint" {
		return "integer"
	}
	return sharedType(n.Values)
}

func (c *zod3) literal(n *Node) *jsontree.Value {
	switch name := literalType(n); {
	case name == "array":
		return typed(n.Span, name)
	case name == "" || name == "null" || name == "object":
		return typed(n.Span, "object")
	case c.target == targetOpenAPI:
		return typed(n.Span, name).Set("enum", list(n.Values...))
	default:
		return typed(n.Span, name).Set("const", n.Values[0])
	}
}

var boundKeywords = map[CheckKind]struct{ inclusive, exclusive string }{
	Min: {"minimum", "exclusiveMinimum"},
	Max: {"maximum", "exclusiveMaximum"},
}

// setBound writes a numeric bound. Before draft 6, being exclusive is a flag beside it.
func setBound(schema *jsontree.Value, check Check, flagged bool) {
	switch keywords := boundKeywords[check.Kind]; {
	case !check.Exclusive:
		schema.Set(keywords.inclusive, check.Value)
	case flagged:
		schema.Set(keywords.exclusive, jsontree.NewBool(true)).Set(keywords.inclusive, check.Value)
	default:
		schema.Set(keywords.exclusive, check.Value)
	}
}

func (c *zod3) bounds(schema *jsontree.Value, n *Node) *jsontree.Value {
	for _, check := range n.Checks {
		switch check.Kind {
		case Format:
			schema.Set("type", text("integer"))
		case MultipleOf:
			schema.Set("multipleOf", check.Value)
		case Min, Max:
			setBound(schema, check, c.target != target7)
		}
	}
	return schema
}

func (c *zod3) date(n *Node, strategy *jsontree.Value) *jsontree.Value {
	switch {
	case strategy.Type() == jsontree.Array:
		choices := list()
		for _, each := range strategy.Items {
			choices.Items = append(choices.Items, c.date(n, each))
		}
		return objectAt(n.Span).Set("anyOf", choices)
	case strategy.Str() == "integer":
		schema := typed(n.Span, "integer").Set("format", text("unix-time"))
		if c.target == targetOpenAPI {
			return schema
		}
		return c.bounds(schema, n)
	case strategy.Str() == "format:date":
		return typed(n.Span, "string").Set("format", text("date"))
	default:
		return typed(n.Span, "string").Set("format", text("date-time"))
	}
}

// formatNames are the formats that JSON Schema calls something else than Zod does.
var formatNames = map[string]string{"guid": "uuid", "url": "uri", "datetime": "date-time", "json_string": "json-string"}

func (c *zod3) string(n *Node) *jsontree.Value {
	schema := typed(n.Span, "string")
	said := map[string][]*jsontree.Value{}
	for _, check := range n.Checks {
		if check.Kind == Min || check.Kind == Length {
			schema.Set("minLength", tighter(schema.Get("minLength"), check.Value, math.Max))
		}
		if check.Kind == Max || check.Kind == Length {
			schema.Set("maxLength", tighter(schema.Get("maxLength"), check.Value, math.Min))
		}
		if check.Kind == Format {
			keyword, values := c.stringFormat(check)
			said[keyword] = append(said[keyword], values...)
		}
	}
	if len(said["contentEncoding"]) > 0 {
		schema.Set("contentEncoding", said["contentEncoding"][0])
	}
	setEach(schema, "format", "anyOf", said["format"])
	setEach(schema, "pattern", "allOf", said["pattern"])
	return schema
}

// setEach writes a keyword once, or several times under a combinator.
func setEach(schema *jsontree.Value, keyword, combinator string, values []*jsontree.Value) {
	if len(values) == 1 {
		schema.Set(keyword, values[0])
		return
	}
	each := list()
	for _, value := range values {
		each.Items = append(each.Items, only(keyword, value))
	}
	schema.Set(combinator, nonEmpty(each))
}

func (c *zod3) stringFormat(check Check) (keyword string, values []*jsontree.Value) {
	one := func(value string) []*jsontree.Value { return []*jsontree.Value{text(value)} }
	switch check.Name {
	case "regex":
		return "pattern", []*jsontree.Value{check.Pattern}
	case "starts_with", "ends_with", "includes":
		return "pattern", []*jsontree.Value{c.affix(check)}
	case "ip", "cidr":
		for _, version := range []string{"v4", "v6"} {
			if cmp.Or(check.Value.Str(), version) != version {
				continue
			}
			if check.Name == "ip" {
				keyword, values = "format", append(values, text("ip"+version))
			} else {
				keyword, values = "pattern", append(values, text(zod3Patterns["ip"+version+"Cidr"]))
			}
		}
		return keyword, values
	case "email", "base64":
		fallback := map[string]string{"email": "format:email", "base64": "contentEncoding:base64"}[check.Name]
		if keyword, value, _ := strings.Cut(c.option(check.Name+"Strategy", fallback), ":"); keyword != "pattern" {
			return keyword, one(value)
		}
	case "url", "uuid", "datetime", "date", "time", "duration":
		return "format", one(cmp.Or(formatNames[check.Name], check.Name))
	}
	return "pattern", one(zod3Patterns[check.Name])
}

// affix writes startsWith, endsWith or includes as a pattern.
func (c *zod3) affix(check Check) *jsontree.Value {
	if isUnknown(check.Value) {
		return check.Value
	}
	var pattern strings.Builder
	escape := c.option("patternStrategy", "escape") == "escape"
	if check.Name == "starts_with" {
		pattern.WriteByte('^')
	}
	for _, r := range check.Value.Str() {
		// The package's list of safe letters lacks W and w, so it escapes them too.
		safe := (r >= '0' && r <= '9' || r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z') && r != 'w' && r != 'W'
		if escape && !safe || r == '/' {
			pattern.WriteByte('\\')
		}
		pattern.WriteRune(r)
	}
	if check.Name == "ends_with" {
		pattern.WriteByte('$')
	}
	return text(cmp.Or(pattern.String(), "(?:)"))
}
