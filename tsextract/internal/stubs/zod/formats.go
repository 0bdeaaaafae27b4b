package zod

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// The formats that Zod 4 offers as types of their own.
const (
	stringFormats = "email url httpUrl uuid uuidv4 uuidv6 uuidv7 guid emoji nanoid cuid cuid2 ulid xid ksuid ipv4 ipv6 mac " +
		"cidrv4 cidrv6 base64 base64url e164 jwt hostname hex"
	isoFormats    = "datetime date time duration"
	numberFormats = "int int32 uint32 float32 float64"
)

func format(name string) checker {
	return func(c *call) schema.Check {
		params := c.arg(0)
		check := schema.Check{Kind: schema.Format, Name: name, Live: liveCheck{params: params}}
		if c.library == schema.Zod3 {
			check.Value = c.snapshot(c.get(params, "version"))
			return check
		}
		pattern := schema.Zod4Pattern(name)
		switch {
		case name == "email" && c.behind > 0:
			pattern = schema.Zod4Pattern("email before 4.6")
		case name == "httpUrl":
			check.Name = "url"
		case strings.HasPrefix(name, "uuid"):
			check.Name = "uuid"
			if version := cmp.Or(name[len("uuid"):], c.snapshot(c.get(params, "version")).Str()); version != "" {
				pattern = strings.Replace(schema.Zod4Pattern("guid"), "{4}-[0-9a-fA-F]{4}-[0-9a-fA-F]{4}",
					"{4}-"+version[1:]+"[0-9a-fA-F]{3}-[89abAB][0-9a-fA-F]{3}", 1)
			}
		case name == "time" || name == "datetime":
			pattern, check.Lax = c.timePattern(name == "datetime", params)
		}
		if given := c.get(params, "pattern"); present(given) {
			check.Pattern = c.snapshot(c.get(given, "source"))
		} else if pattern != "" {
			check.Pattern = jsontree.NewString(pattern)
		}
		return check
	}
}

func (m *model) timePattern(withDate bool, params goja.Value) (pattern string, lax bool) {
	const minutes, seconds, fraction = `(?:[01]\d|2[0-3]):[0-5]\d`, `:[0-5]\d`, `(?:\.\d+)?`
	full, loose := minutes+seconds+fraction, minutes+"(?:"+seconds+fraction+")?"
	if schema.NewestMinor-m.behind < 5 {
		full = loose
	}
	if precision := m.get(params, "precision"); goja.IsNumber(precision) {
		switch digits := precision.ToInteger(); digits {
		case -1:
			full, lax = minutes, true
		case 0:
			full = minutes + seconds
		default:
			full = fmt.Sprintf(`%s%s\.\d{%d}`, minutes, seconds, digits)
		}
		loose = full
	}
	if !withDate {
		return "^" + loose + "$", lax
	}
	zone := "Z"
	if m.get(params, "offset").ToBoolean() {
		zone += "|([+-]" + minutes + ")"
	}
	time := full + "(?:" + zone + ")"
	if m.get(params, "local").ToBoolean() {
		time, lax = time+"|"+loose, true
	}
	return strings.TrimSuffix(schema.Zod4Pattern("date"), "$") + "T(?:" + time + ")$", lax
}

func (m *model) regexCheck(name string, expression, params goja.Value) schema.Check {
	return schema.Check{
		Kind: schema.Format, Name: name, Pattern: m.snapshot(m.get(expression, "source")), Flags: m.snapshot(m.get(expression, "flags")).Str(),
		Live: liveCheck{operand: expression, params: params},
	}
}

func regex(c *call) schema.Check { return c.regexCheck("regex", c.arg(0), c.arg(1)) }

// escaped returns text as it stands in the source of a regular expression.
func escaped(text string) string {
	return strings.NewReplacer("/", `\/`, "\n", `\n`).Replace(regexp.QuoteMeta(text))
}

func affix(name string) checker {
	return func(c *call) schema.Check {
		check := schema.Check{Kind: schema.Format, Name: name, Value: c.snapshot(c.arg(0)), Live: liveCheck{operand: c.arg(0), params: c.arg(1)}}
		if text, known := check.Value.AsString(); known && c.library.IsZod4() {
			layout := map[string]string{"starts_with": "^%s.*", "ends_with": ".*%s$", "includes": "%s"}[name]
			check.Pattern = jsontree.NewString(fmt.Sprintf(layout, escaped(text)))
		} else if c.library.IsZod4() {
			check.Pattern = check.Value
		}
		return check
	}
}

// formatType makes z.email(), z.int() and their like.
func formatType(name string) builder {
	return func(c *call) *schema.Node {
		n := c.create(schema.String, 0)
		n.Checks = []schema.Check{c.checkers[name](c)}
		liveOf(n).class = "ZodStringFormat"
		if slices.Contains(strings.Fields(numberFormats), name) {
			n.Kind, liveOf(n).class = schema.Number, ""
		}
		return n
	}
}

func stringFormat(c *call) *schema.Node {
	n := c.create(schema.String, 2)
	n.Checks = []schema.Check{c.regexCheck(c.arg(0).String(), c.arg(1), c.arg(2))}
	return n
}

func templateLiteral(c *call) *schema.Node {
	n, pattern := c.create(schema.Template, 1), "^"
	for _, part := range c.nodesOf(c.arg(0)) {
		source := partPattern(part)
		if source == "" && part.Kind != schema.JSON {
			n.Kind = schema.Undetermined
		}
		pattern += source
	}
	n.Value = jsontree.NewString(pattern + "$")
	return n
}

// partPattern returns "" for a part of a template literal that is not modelled.
func partPattern(n *schema.Node) string {
	spelt := func(value *jsontree.Value) string {
		if text, ok := value.AsString(); ok {
			return escaped(text)
		}
		return escaped(value.JSON())
	}
	switch {
	case n.Kind == schema.JSON:
		return spelt(n.Value)
	case n.Kind == schema.Enum || n.Kind == schema.Literal:
		var choices []string
		for _, value := range n.Values {
			choices = append(choices, spelt(value))
		}
		return "(" + strings.Join(choices, "|") + ")"
	case n.Kind == schema.Number && slices.ContainsFunc(n.Checks, func(check schema.Check) bool { return strings.Contains(check.Name, "int") }):
		return strings.Trim(schema.Zod4Pattern("integer"), "^$")
	case n.Kind == schema.Number:
		return strings.Trim(schema.Zod4Pattern("number"), "^$")
	case n.Kind == schema.String && len(n.Checks) == 0:
		return `[\s\S]{0,}`
	case n.Kind == schema.String:
		return strings.TrimSuffix(strings.TrimPrefix(n.Checks[len(n.Checks)-1].Pattern.Str(), "^"), "$")
	default:
		return ""
	}
}
