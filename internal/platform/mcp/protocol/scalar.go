package protocol

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

var kindTypes = map[behavior.Kind]string{
	behavior.Undefined: "undefined", behavior.Null: "null", behavior.Boolean: "boolean", behavior.Number: "number",
	behavior.Text: "string", behavior.Record: "object", behavior.List: "array", behavior.Function: "function",
}

// typeOf returns "" for a shape that may be of any type: an argument, a parser's output, a thenable, or an
// object that may have toJSON.
func typeOf(s behavior.Shape) string {
	isArgument := func(p behavior.Piece) bool { return p.Path == behavior.Arguments }
	if s.Kind == behavior.Text && len(s.Pieces) > 0 && !slices.ContainsFunc(s.Pieces, func(p behavior.Piece) bool { return !isArgument(p) }) ||
		s.Kind == behavior.Record && (s.Class != "" || s.Field("toJSON") != nil || s.Field("then") != nil) || s.Parsed || s.Form >= behavior.AsBigInt || s.Form == behavior.AsNumber {
		return ""
	}
	return kindTypes[s.Kind]
}

// present leaves out the alternatives in which a key has no value.
func present(value behavior.Value) behavior.Value {
	return slices.DeleteFunc(slices.Clone(value), isDropped)
}

func mayBeAbsent(value behavior.Value) bool { return slices.ContainsFunc(value, isDropped) }

func isFunction(value behavior.Value) bool {
	return len(value) > 0 && !slices.ContainsFunc(value, func(s behavior.Shape) bool { return s.Kind != behavior.Function })
}

func isDropped(s behavior.Shape) bool { return s.Kind == behavior.Undefined }

// constantOf returns a primitive that is wholly known, or nil.
func constantOf(s behavior.Shape) *jsontree.Value {
	switch text, isConstant := s.Constant(); {
	case isConstant:
		return jsontree.NewString(text)
	case s.Kind == behavior.Number && s.Known:
		return jsontree.NewNumber(s.Number)
	case s.Kind == behavior.Boolean && s.Known:
		return jsontree.NewBool(s.Truth)
	case s.Kind == behavior.Null:
		return &jsontree.Value{Kind: jsontree.Null}
	default:
		return nil
	}
}

// fitsType reports whether a schema is not plainly for another type of value.
func fitsType(rules, root *jsontree.Value, s behavior.Shape) bool {
	if reference := rules.Get("$ref").Str(); reference != "" {
		rules = schema.Resolve(root, reference)
	}
	return rules.Get("type") != nil && hasType(rules, s)
}

// hasWords reports whether a text has constants that are not numbers, as those of n + 1 are.
func hasWords(s behavior.Shape) bool {
	return slices.ContainsFunc(s.Pieces, func(p behavior.Piece) bool { return strings.Trim(p.Constant, "0123456789.-") != "" })
}

func hasType(rules *jsontree.Value, s behavior.Shape) bool {
	types, actual := schema.Types(rules), typeOf(s)
	return len(types) == 0 || rules.Get("type").HasUnknown() || actual == "null" && rules.Get("nullable").IsTrue() || slices.ContainsFunc(types, func(name string) bool {
		isNumeric := name == "number" || name == "integer"
		return name == actual || typeWords[name] == "" || name == "integer" && actual == "number" && (!s.Known || s.Number == math.Trunc(s.Number)) ||
			name == "null" && (actual == "undefined" || actual == "number" && !s.Known) || // JSON writes those in a list, and NaN, as null
			isNumeric && actual == "string" && !hasWords(s) && constantOf(s) == nil // a + b counts as text, and may be a sum
	})
}

// checkScalar applies the keywords that look at a value itself, and not at its parts.
func (c *checker) checkScalar(rules *jsontree.Value, s behavior.Shape, at place) *Violation {
	wrong := func(what, expected string) *Violation {
		help := "make it " + expected
		if len(at.path) == 0 || at.isItem || rules.Get("type").Str() == "object" || rules.Get("type").Str() == "array" {
			help = cmp.Or(c.help(rules), help)
		}
		return &Violation{Path: at.path, Site: at.site, Found: at.holding(what, rules), Help: help, Certain: true, IsOfMissing: s.IsNullish()}
	}
	if !hasType(rules, s) {
		var words []string
		for _, name := range schema.Types(rules) {
			words = append(words, typeWords[name])
		}
		return wrong(typeWords[typeOf(s)], oneOf(words))
	}
	if c.isBuiltIn && s.Kind == behavior.List && len(s.Items) == 0 && !s.Open && rules.Get("minItems").Truthy() {
		return wrong("an empty array", "an array with items")
	}
	value, whole := constantOf(s), s
	if value.Type() == jsontree.String && (s.Form == behavior.AsString || !c.isBuiltIn && !c.isExact && !isWrittenOut(s)) { // flow analysis follows a computation for its taint, and not to the letter
		value, s.Pieces = nil, []behavior.Piece{{Path: behavior.Unknown}}
	}
	isSentence := c.isBuiltIn && strings.Contains(strings.TrimSpace(s.Pattern("_")), " ") // each of the protocol's constants is one word
	mayBe := func(a *jsontree.Value) bool {
		return a.HasUnknown() || jsontree.Equal(a, value) || value == nil && (s.Kind != behavior.Text || strings.HasPrefix(a.Str(), s.Prefix()) && !isSentence)
	}
	if allowed := allowedValues(rules); len(allowed) > 0 && !slices.ContainsFunc(allowed, mayBe) {
		var words []string
		for _, a := range allowed[:min(len(allowed), maxListed)] {
			words = append(words, literal(a))
		}
		v := wrong(literal(cmp.Or(value, jsontree.NewString(s.Pattern("…")))), oneOf(words))
		v.isOfConstant, v.Certain = len(allowed) == 1, c.isToTheLetter(s, at)
		return v
	}
	if expected := unmetBound(rules, value); expected != "" {
		v := wrong(literal(value), expected)
		v.Certain = c.isToTheLetter(s, at)
		return v
	}
	if rules.Get("format").Str() == "x-icon" && !mayBeIconSource(s) {
		v := wrong(literal(jsontree.NewString(s.Pattern("…"))), "an https: or a data: URL")
		v.Effect, v.Certain = Discarded, false
		return v
	}
	if expected := unmetFormat(rules, whole); expected != "" {
		return wrong("other text", expected)
	}
	return nil
}

// isWrittenOut reports whether a constant text is a literal of the source.
func isWrittenOut(s behavior.Shape) bool {
	text, _ := s.Constant()
	at := s.Site.Span()
	return at.IsValid() && js.TokenAt(at).Kind() == js.String && js.TokenAt(at).Value() == text
}

// isToTheLetter reports whether a constant is surely what flow analysis says. Of structured content, which
// is often computed, that holds only for a literal that follows its key.
func (c *checker) isToTheLetter(s behavior.Shape, at place) bool {
	if c.isBuiltIn {
		return true
	}
	key, value := at.site.Span(), s.Site.Span()
	return value.IsValid() && key.File == value.File && key.End <= value.Start && strings.TrimSpace(key.File.Text[key.End:value.Start]) == ":" &&
		js.TokenAt(value).Next().Is(",", "}")
}

// maxListed keeps help to one line.
const maxListed = 8

func allowedValues(rules *jsontree.Value) []*jsontree.Value {
	if constant := rules.Get("const"); constant != nil {
		return []*jsontree.Value{constant}
	}
	return rules.Get("enum").Elements()
}

var bounds = []struct {
	keyword, words string
	of             jsontree.Kind
	holds          func(size, limit float64) bool
}{
	{"minimum", "at least ", jsontree.Number, func(size, limit float64) bool { return size >= limit }},
	{"maximum", "at most ", jsontree.Number, func(size, limit float64) bool { return size <= limit }},
	{"exclusiveMinimum", "more than ", jsontree.Number, func(size, limit float64) bool { return size > limit }},
	{"exclusiveMaximum", "less than ", jsontree.Number, func(size, limit float64) bool { return size < limit }},
	{"minLength", "no shorter than ", jsontree.String, func(size, limit float64) bool { return size >= limit }},
	{"maxLength", "no longer than ", jsontree.String, func(size, limit float64) bool { return size <= limit }},
}

func unmetBound(rules, value *jsontree.Value) string {
	for _, bound := range bounds {
		if limit := rules.Get(bound.keyword); limit.Type() == jsontree.Number && value.Type() == bound.of {
			size := value.Number
			if bound.of == jsontree.String {
				size = float64(utf8.RuneCountInString(value.Text))
			}
			if !bound.holds(size, limit.Number) {
				return bound.words + limit.JSON()
			}
		}
	}
	return ""
}

var (
	notBase64 = lazy.Regexp(`[^A-Za-z0-9+/=\s]`)
	dateTime  = lazy.Regexp(`^\d{4}-\d\d-\d\d[Tt ]\d\d:\d\d`)
)

func unmetFormat(rules *jsontree.Value, s behavior.Shape) string {
	if s.Kind != behavior.Text {
		return ""
	}
	text, isConstant := s.Constant()
	switch rules.Get("format").Str() {
	case "x-base64":
		// Four characters hold three bytes, so one alone holds none.
		if notBase64().MatchString(s.Pattern("")) || isConstant && len(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))%4 == 1 {
			return "bare base64, with no data: prefix"
		}
	case "date-time":
		if isConstant && !dateTime().MatchString(text) {
			return "a date and time, as toISOString() writes it"
		}
	}
	return ""
}

// mayBeIconSource reports whether a text may have one of the two schemes from which clients load an icon.
func mayBeIconSource(s behavior.Shape) bool {
	_, isConstant := s.Constant()
	start := strings.ToLower(s.Prefix())
	return slices.ContainsFunc([]string{"https:", "data:"}, func(scheme string) bool {
		return strings.HasPrefix(start, scheme) || !isConstant && strings.HasPrefix(scheme, start)
	})
}
