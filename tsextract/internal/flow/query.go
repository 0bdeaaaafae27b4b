package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

var (
	// statementRunners are the methods of database clients that take a text of several statements.
	statementRunners = strings.Fields("query exec execute unsafe raw batch $queryRawUnsafe $executeRawUnsafe")
	// fragmentTakers are those of query builders that put a text into a statement as it is.
	fragmentTakers = strings.Fields("whereRaw andWhereRaw orWhereRaw havingRaw orHavingRaw orderByRaw groupByRaw joinRaw fromRaw selectRaw")
	// readingWords begin the statements that code lets through as read-only.
	readingWords = strings.Fields("select with show explain describe desc pragma")
)

// useAsQuery exposes the arguments in a query. Clients are too many to list, and some send it over HTTP,
// so a query is known by its own text, whichever API it is handed to:
//
//	client.run({ sql: `SELECT * FROM notes WHERE title = '${title}'` })
func (in *interpreter) useAsQuery(path behavior.Path, arguments []value, at ast.Node) {
	effect := effects()[path].effect
	if _, isCall := at.(*ast.CallExpression); !isCall || isLogging(path) || isKnownAPI(path) && effect != behavior.Requests || !in.program.IsOwn(at) {
		return
	}
	var texts value
	if slices.Contains(statementRunners, behavior.NameOf(path)) {
		texts = without(argument(arguments, 0), func(a *atom) bool { return !a.isArgument() })
	}
	if slices.Contains(fragmentTakers, behavior.NameOf(path)) && argument(arguments, 0).isTainted() {
		arguments = []value{in.concat(nil, constant(hazard.InQuery), arguments[0])}
	}
	in.reach(in.state, arguments, func(a *atom) {
		in.exposesUnknown = in.exposesUnknown || a.isWorded && a.isUnknown()
		if a.isHarmful() && !a.parts[0].isTaint() {
			texts = append(slices.Clip(texts), a)
		}
	})
	if len(texts) > 0 {
		in.expose(&behavior.Use{Path: path, Site: in.calleeSite(at)}, behavior.Queries, texts)
	}
}

// useAsGraphQL exposes the query in the body of a request before its quotes are escaped, which the
// server undoes: JSON.stringify({ query, variables }).
func (c invocation) useAsGraphQL(body value) {
	isOther := func(f field) bool { return f.name != "query" && f.name != "variables" && f.name != "operationName" }
	if a := body.only(); a != nil && a.kind == recordKind && !slices.ContainsFunc(c.content(a).fields, isOther) {
		c.useAsQuery("JSON.stringify", []value{c.option(body, "query")}, c.at)
	}
}

// ofFirstWord blames a test that an argument passes by beginning with a word such as SELECT.
func (v value) ofFirstWord(a *atom, at ast.Node, looksFor func(word string) bool) value {
	t := a.taint()
	if t == nil || !slices.ContainsFunc(readingWords, looksFor) {
		return v
	}
	blamed := knowing(t.whole(), refuted(flaw{behavior.FirstWord, at, hazard.Semicolon}))
	return v.with(func(outcome *atom) {
		if outcome.truth == truthy {
			outcome.given = outcome.given.and(blamed)
		}
	})
}

func isAmong(texts value) func(word string) bool {
	return func(word string) bool {
		return slices.ContainsFunc(texts, func(a *atom) bool { return strings.EqualFold(strings.TrimSpace(value{a}.spelling()), word) })
	}
}

func beginsMatch(a *atom) func(word string) bool {
	return func(word string) bool {
		matches := func(text string) bool { return a.pattern.Matches(text) || a.pattern.Matches(strings.ToUpper(text)) }
		return a.pattern != nil && a.pattern.IsUsable() && matches(word+" 1;") && !matches("update 1;")
	}
}
