package zod

import (
	"cmp"
	"fmt"
	"math"
	"net/url"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

// check returns the value, which some checks rewrite.
func (p *parser) check(n *schema.Node, check schema.Check, value goja.Value) goja.Value {
	l := liveCheckOf(check)
	switch {
	case check.Value.HasUnknown() || check.Pattern.HasUnknown():
	case check.Kind == schema.Overwrite && check.Name == "overwrite":
		return p.invoke(l.operand, value)
	case check.Kind == schema.Overwrite && check.Name == "slugify":
		return p.realm.Unknown("slugify()")
	case check.Kind == schema.Overwrite:
		return p.send(value, check.Name)
	case check.Kind == schema.Refinement:
		p.refine(n, l, value)
	case check.Kind == schema.Finite && goja.IsInfinity(value):
		p.report(issue{code: "not_finite", message: "Number must be finite", params: l.params})
	case check.Kind == schema.Format && !p.conforms(n, check, value):
		code := map[bool]string{true: "invalid_string", false: "invalid_format"}[n.Library == schema.Zod3]
		p.report(issue{code: code, message: "Invalid " + check.Name, params: l.params})
	case check.Kind != schema.Format && check.Kind != schema.Mime && check.Value != nil:
		p.limit(n, check, value)
	}
	return value
}

func (p *parser) refine(n *schema.Node, l liveCheck, value goja.Value) {
	switch {
	case l.operand == nil:
	case l.style == byContext:
		p.run(l.operand, value)
	case l.style == byPayload:
		p.withContext(value, func(payload goja.Value) { p.invoke(l.operand, payload) })
	case !p.invoke(l.operand, value).ToBoolean():
		params := l.params
		if _, computed := goja.AssertFunction(params); computed {
			params = p.invoke(params, value)
		}
		found := p.customIssue(params)
		found.fatal = found.fatal || n.Kind == schema.Custom
		p.report(found)
	}
}

func (p *parser) limit(n *schema.Node, check schema.Check, value goja.Value) {
	measure := measureOf(n)
	if measure != "value" {
		value = p.get(value.ToObject(p.vm), measure)
	}
	actual, bound := p.bound(value).Number, check.Value.Number
	found := issue{params: liveCheckOf(check).params}
	orEqual := map[bool]string{false: "="}[check.Exclusive]
	switch atBound := check.Exclusive && actual == bound; {
	case check.Kind == schema.MultipleOf:
		if steps := actual / bound; math.Abs(steps-math.Round(steps)) < 1e-9 {
			return
		}
		found.code, found.message = "not_multiple_of", fmt.Sprintf("Invalid number: must be a multiple of %v", bound)
	case check.Kind != schema.Max && (actual < bound || atBound):
		found.code, found.message = "too_small", fmt.Sprintf("Too small: expected %s to be >%s%v", measure, orEqual, bound)
	case check.Kind != schema.Min && (actual > bound || atBound):
		found.code, found.message = "too_big", fmt.Sprintf("Too big: expected %s to be <%s%v", measure, orEqual, bound)
	default:
		return
	}
	p.report(found)
}

// conforms judges a format. Zod 3's are judged by Zod 4's expressions, which differ only at the edges.
func (p *parser) conforms(n *schema.Node, check schema.Check, value goja.Value) bool {
	if span, numeric := schema.NumberFormats[check.Name]; numeric {
		number := value.ToFloat()
		return (number == math.Trunc(number) || !strings.Contains(check.Name, "int")) &&
			(n.Library == schema.Zod3 || number >= span[0] && number <= span[1])
	}
	text := value.String()
	switch check.Name {
	case "starts_with":
		return strings.HasPrefix(text, check.Value.Str())
	case "ends_with":
		return strings.HasSuffix(text, check.Value.Str())
	case "includes":
		return strings.Contains(text, check.Value.Str())
	case "url":
		parsed, err := url.Parse(strings.TrimSpace(text))
		return err == nil && parsed.Scheme != "" || strings.Contains(text, "://")
	case "jwt":
		return strings.Count(text, ".") == 2
	case "emoji":
		return strings.IndexFunc(text, func(r rune) bool { return r > 0x7f }) >= 0
	case "ip", "cidr":
		return strings.ContainsAny(text, ".:")
	}
	if n.Library == schema.Zod3 && check.Pattern == nil {
		name := cmp.Or(map[string]string{"uuid": "guid"}[check.Name], check.Name)
		check = format(name)(&call{model: p.model, library: schema.Zod4, args: []goja.Value{cmp.Or(liveCheckOf(check).params, goja.Undefined())}})
	}
	expression := p.expression(check)
	return !present(expression) || p.send(value, "search", expression).ToInteger() >= 0
}

// expression returns a check's regular expression, or undefined.
func (m *model) expression(check schema.Check) goja.Value {
	if given, ok := liveCheckOf(check).operand.(*goja.Object); ok && given.ClassName() == "RegExp" {
		return given
	}
	if check.Pattern.Str() == "" {
		return goja.Undefined()
	}
	return m.construct("RegExp", m.vm.ToValue(check.Pattern.Text))
}
