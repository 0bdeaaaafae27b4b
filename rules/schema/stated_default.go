package schema

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "schema/stated-default",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.WebMCP | model.Weavetab | model.ToolList,
	Summary:   "A parameter's description states another default than the one that applies",
	Explanation: "An agent leaves out a parameter when the stated default suits it. The rule compares a number, a boolean or a member of the enum that follows " +
		"the word default with the schema's `default` or, without one, with the literal that the handler falls back on.",
	Bad:   pluginWith(`schema: { limit: z.number().default(20).describe("How many to return (default: 10)") }`),
	Good:  pluginWith(`schema: { limit: z.number().default(10).describe("How many to return (default: 10, at most 20)") }`),
	Needs: rule.Needs(analyzers.Served, analyzers.Flow),
	Check: func(pass *rule.Pass) {
		handlers := map[*model.Definition]*behavior.Root{}
		for _, root := range rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return root.Role == behavior.Handler }) {
			handlers[root.Definition] = root
		}
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			for _, part := range listing.InputParts {
				stated, at := statedDefault(part.Value)
				if stated == nil {
					continue
				}
				actual := part.Get("default")
				if root := handlers[listing.Definition]; actual == nil && root != nil && part.Depth == 1 && !part.Indirect {
					actual = fallbackOf(root, part.Field)
				}
				if actual.Type() == stated.Kind && !jsontree.Equal(actual, stated) {
					report(pass, listing.Definition, rule.Problem{
						Span:    at.Or(part.At),
						Message: fmt.Sprintf("the description of %s gives the default as %s, but it is %s", of(listing.Definition, part.Field), stated.JSON(), actual.JSON()),
						Help:    "make the two agree",
						Related: []rule.Related{{Span: actual.Span, Message: "the default that applies"}},
					})
				}
			}
		}
	},
})

// defaultPhrase wants the clause to end with the value, since a unit or a condition may follow: "defaults to 5 minutes".
var defaultPhrase = lazy.Regexp("(?i)\\bdefaults?(?: value)?(?: is| to|:| ?=)? +[`'\"]?(-?\\d+(?:\\.\\d+)?|[\\w-]+)[`'\"]?(?:$|[);]|[.,](?:$|\\s))")

// statedDefault returns the one default that a schema's description states, or nil.
func statedDefault(schema *jsontree.Value) (*jsontree.Value, source.Span) {
	description := schema.Get("description")
	if strings.Count(description.Str(), "efault") != 1 {
		return nil, source.Span{}
	}
	at := defaultPhrase().FindStringSubmatchIndex(description.Text)
	if at == nil {
		return nil, source.Span{}
	}
	word := description.Text[at[2]:at[3]]
	stated := literalOf(word)
	if slices.ContainsFunc(schema.Get("enum").Elements(), func(member *jsontree.Value) bool { return member.Str() == word }) {
		stated = jsontree.NewString(word)
	}
	return stated, description.SpanOf(at[2], at[3])
}

// literalOf reads a number or a boolean, and returns nil for anything else.
func literalOf(word string) *jsontree.Value {
	if word == "true" || word == "false" {
		return jsontree.NewBool(word == "true")
	}
	if number, err := strconv.ParseFloat(word, 64); err == nil && word[len(word)-1] <= '9' {
		return jsontree.NewNumber(number)
	}
	return nil
}

// fallbackAfter returns the literal that follows the name in `{ limit = 20 }`, `args.limit ?? 20` and
// `args.limit || 20`, or nil.
func fallbackAfter(name source.Span) *jsontree.Value {
	operator := js.Of(name.File).After(name.End)
	first, last := operator.Next(), operator.Next()
	if first.Is("-") {
		last = first.Next()
	}
	next := last.Next()
	// A name that follows starts the next statement.
	isWhole := next.Is(",", ";", ")", "}") || next.Kind() == js.Name && !next.Is("in", "instanceof")
	if !operator.Is("=", "??", "||") || !isWhole {
		return nil
	}
	literal := literalOf(first.Through(last).Text())
	if literal != nil {
		literal.Span = first.Through(last)
	}
	return literal
}

// fallbackOf returns the literal that stands in for an argument wherever a handler reads it, or nil.
func fallbackOf(root *behavior.Root, name string) (found *jsontree.Value) {
	for _, read := range root.ArgumentReads() {
		span := read.Site.Span()
		if read.Name != name || !span.IsValid() {
			continue
		}
		literal := fallbackAfter(span)
		if literal == nil || found != nil && !jsontree.Equal(found, literal) {
			return nil
		}
		found = literal
	}
	return found
}
