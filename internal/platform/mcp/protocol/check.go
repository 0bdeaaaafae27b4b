package protocol

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
)

// A checker holds partly known values to a JSON Schema. It reports only what it can refute: an unknown
// value, and a keyword that it does not know, pass.
type checker struct {
	Call
	root *jsontree.Value // what references are resolved in
	// isBuiltIn says that the schema is the linter's own, and not the package's: its descriptions are help.
	isBuiltIn bool
	// isExact says that every item of a list is really there, and not one of the things that it may hold.
	isExact bool
	// steps counts the combinators that were followed, which an output schema may nest without end.
	steps int
}

const maxSteps = 20_000

// value checks all that an expression may be. Tests do not narrow a value, so one alternative among
// sound ones counts only if it is an object of the right type, with something wrong inside it.
func (c *checker) value(rules *jsontree.Value, value behavior.Value, at place) []Violation {
	var whole, partial []Violation
	refused := 0
	for _, shape := range value {
		found := c.shape(rules, shape, at)
		if len(Having(found, Refused)) > 0 {
			refused++
		}
		whole = append(whole, found...)
		if (len(value) == 1 || !shape.Doubtful) && (shape.Form == behavior.AsPromise || (shape.Kind == behavior.Record || shape.Kind == behavior.List) && fitsType(rules, c.root, shape)) {
			partial = append(partial, found...)
		}
	}
	if refused == len(value) || len(value) == 1 {
		return whole
	}
	return unsure(partial)
}

func unsure(violations []Violation) []Violation {
	for i := range violations {
		violations[i].Certain = false
	}
	return violations
}

func (c *checker) shape(rules *jsontree.Value, shape behavior.Shape, at place) []Violation {
	if !rules.HasKnownKeys() {
		return nil
	}
	if wrong := c.checkForm(rules, shape, at); wrong != nil {
		return []Violation{*wrong}
	}
	if typeOf(shape) == "" {
		return nil
	}
	if own, outer := shape.Site, at.site; own != nil && (c.isExact || shape.Kind == behavior.Record || outer == nil) {
		at.site = func() source.Span { return own.Span().Or(outer.Span()) }
	}
	if wrong := c.checkScalar(rules, shape, at); wrong != nil {
		return []Violation{*wrong}
	}
	var found []Violation
	switch shape.Kind {
	case behavior.Record:
		found = c.record(rules, shape, at)
	case behavior.List:
		found = c.items(rules, shape, at)
	default:
	}
	if len(Having(found, Refused)) == 0 {
		found = append(found, c.combinators(rules, shape, at)...)
	}
	return found
}

func (c *checker) combinators(rules *jsontree.Value, shape behavior.Shape, at place) []Violation {
	all := rules.Get("allOf").Elements()
	if reference := rules.Get("$ref").Str(); reference != "" {
		all = append(slices.Clip(all), schema.Resolve(c.root, reference))
	}
	options := slices.Concat(rules.Get("anyOf").Elements(), rules.Get("oneOf").Elements())
	if !c.isExact || !c.isBuiltIn {
		c.steps += len(all) + len(options)
	}
	if c.steps > maxSteps {
		return nil
	}
	var found []Violation
	for _, part := range all {
		found = append(found, c.shape(part, shape, at)...)
	}
	if len(options) == 0 {
		return found
	}
	outcomes := make([][]Violation, len(options))
	for i, option := range options {
		if outcomes[i] = c.shape(option, shape, at); len(outcomes[i]) == 0 {
			return found
		}
	}
	return append(found, slices.MinFunc(outcomes, func(a, b []Violation) int { return distance(a, at) - distance(b, at) })...)
}

// distance ranks the members of a union, so that the one which the author meant is reported.
func distance(violations []Violation, at place) int {
	total := 0
	for _, v := range violations {
		switch {
		case v.Effect != Refused:
			total++
		case v.isOfConstant || len(v.Path) == len(at.path):
			total += 1 << 20
		default:
			total += 1 << 10
		}
	}
	return total
}

func (c *checker) items(rules *jsontree.Value, list behavior.Shape, at place) []Violation {
	at.isItem = true
	items := rules.Get("items")
	if rules.Get("prefixItems") != nil || len(list.Items) == 0 {
		return nil
	}
	if !c.isExact {
		found := c.value(items, list.Items, at)
		if i := slices.IndexFunc(list.Items, isMeantAsItem); i >= 0 && len(found) == 0 && !list.Items[i].Doubtful {
			return unsure(c.shape(items, list.Items[i], at))
		}
		if list.MayBeEmpty {
			return unsure(found)
		}
		return found
	}
	var found []Violation
	for _, item := range list.Items {
		found = append(found, c.shape(items, item, at)...)
	}
	return found
}

// isMeantAsItem tells what is really among the objects of a list from a false or a null, which the code may filter
// out: words, a list that was not spread, and what a callback gives by running off its end.
func isMeantAsItem(s behavior.Shape) bool {
	return hasWords(s) || s.Form == behavior.AsString || s.Kind == behavior.List || s.Kind == behavior.Undefined && s.Site.Span().Text() == "}"
}

func (c *checker) record(rules *jsontree.Value, record behavior.Shape, at place) []Violation {
	found := c.missing(rules, record, at)
	properties := rules.Get("properties")
	for _, field := range record.Fields {
		inner := at.key(field.Name, field.Key)
		switch property, others := properties.Get(field.Name), rules.Get("additionalProperties"); {
		case field.Name == jsontree.UnknownKey || properties.HidesKeys():
		case mayBeAbsent(field.Value) && schema.IsRequired(rules, field.Name): // it fails with a wrong value as without one
			found = append(found, unsure(c.value(property, present(field.Value), inner))...)
		case mayBeAbsent(field.Value):
			found = append(found, unsure(c.value(property, append(present(field.Value), behavior.Shape{}), inner))...)
		case isFunction(field.Value) && !schema.IsRequired(rules, field.Name):
			if len(c.value(property, field.Value, inner)) > 0 {
				help := "call the function: JSON leaves out a key whose value is one"
				found = append(found, Violation{Effect: Ignored, Path: inner.path, Site: inner.site, Found: strconv.Quote(field.Name), Help: help})
			}
		case property != nil:
			found = append(found, c.value(property, field.Value, inner)...)
		case rules.Get("patternProperties") != nil:
		case others.IsFalse():
			found = append(found, Violation{
				Path: inner.path, Site: inner.site, Certain: !slices.ContainsFunc(field.Value, func(s behavior.Shape) bool { return typeOf(s) == "" }),
				Found: fmt.Sprintf("%s with the undeclared key %q", at.object(), field.Name), Help: "declare the key, or leave it out",
			})
		case others != nil:
			found = append(found, c.value(others, field.Value, inner)...)
		case c.isBuiltIn && !record.Open:
			found = append(found, strayKey(rules, record, field, inner)...)
		}
	}
	if record.Open { // what is spread in may replace a field
		return unsure(found)
	}
	return found
}

// missing reports the first required key that is not there.
func (c *checker) missing(rules *jsontree.Value, record behavior.Shape, at place) []Violation {
	lacks := func(key *jsontree.Value) bool {
		field := record.Field(key.Str())
		return key.Kind == jsontree.String && (field == nil || len(field.Value) > 0 && len(present(field.Value)) == 0)
	}
	effect, keys := Refused, rules.Get("required").Elements()
	i := slices.IndexFunc(keys, lacks)
	if expected := rules.Get("x-expected").Elements(); i < 0 && len(expected) > 0 && !slices.ContainsFunc(expected, func(key *jsontree.Value) bool { return !lacks(key) }) {
		effect, keys, i = Emptied, expected, 0
	}
	if i < 0 || record.Open {
		return nil
	}
	key := keys[i].Text
	v := Violation{
		Effect: effect, Path: at.key(key, nil).path, Site: at.site, Found: fmt.Sprintf("%s without %q", at.object(), key),
		Help: cmp.Or(c.help(rules), fmt.Sprintf("add %q", key)), IsOfMissing: true,
		// A key that is written, and came out undefined, may get its value from something that is not seen.
		Certain: record.Field(key) == nil && (!c.isExact || !js.Spells(record.Site.Span(), key)),
	}
	for _, field := range record.Fields {
		if meantKey(rules, field.Name) == key && field.Name != key {
			v.Help = fmt.Sprintf("rename %q to %q", field.Name, key)
		}
	}
	return []Violation{v}
}

// help is the description of a type of the protocol. That of an output schema is meant for the model.
func (c *checker) help(rules *jsontree.Value) string {
	if !c.isBuiltIn {
		return ""
	}
	return rules.Get("description").Str()
}

// strayKey reports a key that was meant to be another, or to stand elsewhere. Any other does no harm.
func strayKey(rules *jsontree.Value, record behavior.Shape, field behavior.Field, at place) []Violation {
	v := Violation{Effect: Ignored, Path: at.path, Site: at.site, Found: strconv.Quote(field.Name)}
	v.Help, v.Meant = rules.Get("x-misplaced", field.Name).Str(), meantKey(rules, field.Name)
	isNeeded := schema.IsRequired(rules, v.Meant) || len(rules.Get("x-expected").Elements()) > 0 && rules.Get("x-expected").Items[0].Text == v.Meant
	switch {
	case v.Help != "":
		v.Meant = ""
	case v.Meant == "" || record.Field(v.Meant) != nil || isNeeded: // the last is reported as missing
		return nil
	default:
		v.Help = fmt.Sprintf("rename it to %q", v.Meant)
	}
	return []Violation{v}
}

// meantKey returns the property that a key resembles, or is another API's word for, or "".
func meantKey(rules *jsontree.Value, key string) string {
	if meant := rules.Get("x-aliases", key).Str(); meant != "" {
		return meant
	}
	var names []string
	for _, property := range rules.Get("properties").Entries() {
		names = append(names, property.Key)
	}
	return suggest.Nearest(key, names)
}
