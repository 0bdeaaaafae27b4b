package trial

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

const (
	// maxChoices is how many of an enum's are tried.
	maxChoices = 12
	// maxSampleSize counts the values in a sample, and the references that lead to them.
	maxSampleSize = 200
	// maxReferences is how many are followed within one another, since a schema may hold itself.
	maxReferences = 4
)

// samples returns arguments that a JSON Schema, which may be nil, allows. The first has every property, and
// items in each list. The second has only what is required. The others take the further choices of each enum.
func samples(listed *jsontree.Value) (all []*jsontree.Value) {
	if listed == nil {
		return []*jsontree.Value{jsontree.NewObject()}
	}
	for turn, choices := 0, 1; turn <= min(choices, maxChoices); turn++ {
		s := sampler{root: listed, isBare: turn == 1, choice: max(turn-1, 0)}
		sample := s.value(listed)
		choices = max(choices, s.choices)
		if sample.Type() == jsontree.Object && !slices.ContainsFunc(all, func(other *jsontree.Value) bool { return jsontree.Equal(other, sample) }) {
			all = append(all, sample)
		}
	}
	return all
}

// A sampler makes one sample.
type sampler struct {
	root   *jsontree.Value
	isBare bool
	// choice says which of several to take, and choices is the most that there have been to take from.
	choice, choices  int
	size, references int
}

// unmodelled are the keywords by which a schema may refuse what is made here.
var unmodelled = []string{"allOf", "not", "if", "dependentRequired", "dependencies", "prefixItems", "contains", "minProperties", "multipleOf"}

// value returns nil where it cannot make one that is sure to be allowed.
func (s *sampler) value(rules *jsontree.Value) *jsontree.Value {
	s.size++
	options := slices.Concat(rules.Get("anyOf").Elements(), rules.Get("oneOf").Elements())
	switch {
	case s.size > maxSampleSize || !rules.HasKnownKeys() || slices.ContainsFunc(unmodelled, func(keyword string) bool { return rules.Get(keyword) != nil }):
		return nil
	case rules.Get("$ref") != nil:
		return s.referred(rules.Get("$ref").Str())
	case rules.Get("const") != nil:
		return constant(rules.Get("const"))
	case rules.Get("enum") != nil:
		return constant(pick(s, rules.Get("enum").Elements()))
	case len(options) > 0 && rules.Get("properties") != nil, !areExclusive(rules.Get("oneOf").Elements()): // anyOf: [{ required: ["a"] }, …]
		return nil
	case len(options) > 0:
		return s.value(pick(s, options))
	case len(rules.Get("examples").Elements()) > 0 && rules != s.root:
		return constant(pick(s, rules.Get("examples").Elements()))
	}
	switch pick(s, schema.Types(rules)) {
	case "object":
		return s.object(rules)
	case "array":
		return s.array(rules)
	case "string":
		return text(rules)
	case "number", "integer":
		return s.number(rules)
	case "boolean":
		return jsontree.NewBool(pick(s, []bool{true, false}))
	case "null":
		return &jsontree.Value{Kind: jsontree.Null}
	default: // any value is allowed, and few are meant
		return nil
	}
}

func (s *sampler) referred(reference string) *jsontree.Value {
	s.references++
	defer func() { s.references-- }()
	if s.references > maxReferences {
		return nil
	}
	return s.value(schema.Resolve(s.root, reference))
}

// areExclusive reports whether each option has a constant of its own, as those of a discriminated union do.
func areExclusive(options []*jsontree.Value) bool {
	hasConstant := func(property jsontree.Member) bool { return property.Value.Get("const") != nil }
	return !slices.ContainsFunc(options, func(option *jsontree.Value) bool {
		return option.Get("const") == nil && !slices.ContainsFunc(option.Get("properties").Entries(), hasConstant)
	})
}

// pick returns the zero value when there is nothing to pick from.
func pick[T any](s *sampler, from []T) (picked T) {
	if len(from) == 0 {
		return picked
	}
	s.choices = max(s.choices, len(from))
	return from[s.choice%len(from)]
}

func constant(value *jsontree.Value) *jsontree.Value {
	if value.HasUnknown() || value.Type() == jsontree.Function {
		return nil
	}
	return value
}

func (s *sampler) object(rules *jsontree.Value) *jsontree.Value {
	object, properties := jsontree.NewObject(), rules.Get("properties")
	if values := rules.Get("additionalProperties"); properties == nil && values.Get("type") != nil && rules.Get("required") == nil { // z.record()
		if key := text(rules.Get("propertyNames")); !s.isBare && key != nil && rules.Get("propertyNames", "enum") == nil {
			object.Set(key.Text, s.value(values))
		}
		return object
	}
	if properties == nil && rules != s.root && !rules.Get("additionalProperties").IsFalse() || properties.HidesKeys() || rules.Get("required").HasUnknown() {
		return nil // its description says what it holds
	}
	for _, property := range properties.Entries() {
		if !s.isBare || schema.IsRequired(rules, property.Key) {
			object.Set(property.Key, s.value(property.Value))
		}
	}
	if slices.ContainsFunc(rules.Get("required").Elements(), func(key *jsontree.Value) bool { return object.Get(key.Str()) == nil }) {
		return nil
	}
	return object
}

func (s *sampler) array(rules *jsontree.Value) *jsontree.Value {
	count := 2.0 // one would pass for the list itself: Math.max([1]) is 1
	if s.isBare {
		count = 0
	} else if rules.Get("uniqueItems").Truthy() {
		count = 1
	}
	count = max(count, bound(rules, "minItems", 0))
	list := jsontree.NewArray()
	for range int(min(count, bound(rules, "maxItems", count), maxSampleSize)) {
		list.Items = append(list.Items, s.value(rules.Get("items")))
	}
	if slices.Contains(list.Items, nil) || float64(len(list.Items)) < bound(rules, "minItems", 0) || len(list.Items) > 1 && rules.Get("uniqueItems").Truthy() {
		return nil
	}
	return list
}

func (s *sampler) number(rules *jsontree.Value) *jsontree.Value {
	low := max(bound(rules, "minimum", math.Inf(-1)), math.Floor(bound(rules, "exclusiveMinimum", math.Inf(-1)))+1)
	high := min(bound(rules, "maximum", math.Inf(1)), math.Ceil(bound(rules, "exclusiveMaximum", math.Inf(1)))-1)
	wanted := math.Ceil(bound(rules, "default", 1))
	if s.isBare {
		wanted++
	}
	if number := min(max(wanted, math.Ceil(low)), math.Floor(high)); number >= low && !math.IsInf(number, 0) {
		return jsontree.NewNumber(number)
	}
	return nil
}

func bound(rules *jsontree.Value, keyword string, otherwise float64) float64 {
	if limit := rules.Get(keyword); limit.Type() == jsontree.Number && !math.IsNaN(limit.Number) {
		return limit.Number
	}
	return otherwise
}

var formats = map[string]string{
	"email": "a@example.com", "uri": "https://example.com/a", "url": "https://example.com/a", "hostname": "example.com",
	"date": "2026-01-02", "date-time": "2026-01-02T03:04:05Z", "uuid": "00000000-0000-4000-8000-000000000001",
}

// text prefers one letter, which a search finds in most rows, and which is the same for the tool that stores and the one that reads.
func text(rules *jsontree.Value) *jsontree.Value {
	format := rules.Get("format").Str()
	sample, least := formats[format], bound(rules, "minLength", 0)
	if format == "" {
		sample = cmp.Or(rules.Get("default").Str(), strings.Repeat("a", int(min(max(least, 1), maxSampleSize))))
	}
	length := float64(utf8.RuneCountInString(sample))
	isAllowed := sample != "" && length >= least && length <= bound(rules, "maxLength", math.Inf(1))
	if pattern := rules.Get("pattern"); pattern != nil {
		isMatch, err := regexp.MatchString(pattern.Str(), sample)
		// Zod writes out each format as a pattern too, which may look ahead as Go's cannot.
		isAllowed = isAllowed && pattern.Type() == jsontree.String && (isMatch || err != nil && format != "")
	}
	if !isAllowed {
		return nil
	}
	return jsontree.NewString(sample)
}

// promptSchema states the arguments that a prompt lists by hand as a JSON Schema.
func promptSchema(arguments *jsontree.Value) *jsontree.Value {
	if arguments.HasUnknown() {
		return arguments
	}
	properties, required := jsontree.NewObject(), jsontree.NewArray()
	for _, argument := range arguments.Elements() {
		properties.Set(argument.Get("name").Str(), jsontree.NewObject().Set("type", jsontree.NewString("string")))
		if argument.Get("required").Truthy() {
			required.Items = append(required.Items, argument.Get("name"))
		}
	}
	return jsontree.NewObject().Set("type", jsontree.NewString("object")).Set("properties", properties).Set("required", required)
}
