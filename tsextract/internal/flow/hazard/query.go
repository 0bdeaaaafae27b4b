package hazard

import (
	"regexp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// queryLanguages match the text before a value that stands in a query. Prose has "select", "from" and
// "where" too, so each asks for the punctuation or the capitals that go with them.
var queryLanguages = []func() *regexp.Regexp{
	// SQL and its kin, from the start of a statement.
	lazy.Regexp(`(?s)^[\s(]*(?:(?:SELECT|WITH)\b.*\bFROM\s|SELECT\s|INSERT\s+(?:OR \w+ )?INTO\s|UPDATE\s|DELETE\s+FROM\s|PRAGMA\s|DESCRIBE\s|SHOW\s+[A-Z]|USE\s|` +
		`(?:CREATE|ALTER|DROP|TRUNCATE)\s+(?:UNIQUE\s+)?(?:TABLE|INDEX|VIEW|SCHEMA|DATABASE|USER|ROLE)\b)`),
	lazy.Regexp(`(?is)^[\s(]*(?:select\s+(?:distinct\s+)?(?:\*|[\w.]+\s*[,(].*|[\w.]+)\s+from\s|insert\s+into\s+\S+\s*\(|update\s+\S+\s+set\s+\S+\s*=|delete\s+from\s+\S+\s+where\s)`),
	// A condition, of which the start may not be known. JQL, WIQL and Cypher have them too.
	lazy.Regexp(`(?is)(?:\bwhere|(?-i:\bAND|\bOR))\s+\(?[\w."\[\]]+\s*(?:=|~|<>|!=|[<>]=?|\si?like|\s(?:not\s+)?in\s*\(|\scontains)\s*['"]%?$`),
	lazy.Regexp(`(?s)^\s*(?:MATCH|MERGE|CREATE)\s*\(`),                                  // Cypher
	lazy.Regexp(`(?s)^\s*(?:(?:query|mutation)\b[^{]*)?\{\s*\w[^"]*\w\s*\(.*\w:\s*"?$`), // GraphQL
	lazy.Regexp(`\w (?:eq|ne|gt|ge|lt|le) '$|\b(?:contains|startswith)\(\w+, ?'$`),      // OData
	lazy.Regexp(`^\(?\.?//[\w*].*\[.*(?:@[\w-]+|text\(\))\s*[=,]\s*['"]$`),              // XPath
}

// wrapsStatement matches where a whole statement is expected: SELECT * FROM (${sql}) LIMIT 100.
var wrapsStatement = lazy.Regexp(`(?i)\b(?:from|as)\s*\(\s*$`)

// inQueryQuote says what is live inside each kind of quote, and outside any.
var inQueryQuote = map[byte]Set{0: Parenthesis | Space, '\'': SingleQuote, '"': DoubleQuote, '`': Backtick}

// InQuery is the shortest text after which a value stands inside a query.
const InQuery = "SELECT "

// telltale is how many bytes at either end of a text show that it is a query.
const telltale = 300

// IsQuery reports whether a value after some text stands inside a query.
func IsQuery(before string) bool {
	if len(before) > 2*telltale {
		before = before[:telltale] + " " + before[len(before)-telltale:]
	}
	isLanguage := func(language func() *regexp.Regexp) bool { return language().MatchString(before) }
	return strings.ContainsAny(before, " '\"(") && slices.ContainsFunc(queryLanguages, isLanguage) && !wrapsStatement().MatchString(before)
}

func inQuery(at Position, held Set) Harm {
	switch {
	case !held.Has(Letter):
		return Harm{}
	case at.Before == "":
		return Harm{Sink: behavior.WholeQuery, By: held & Semicolon}
	case !IsQuery(at.Before):
		return Harm{}
	default:
		return Harm{Sink: behavior.Query, By: held & inQueryQuote[openQuote(lastLine(at.Before))]}
	}
}

func doublesQuote(replace func(string) string) bool {
	return slices.ContainsFunc([]string{"'", `"`, "`"}, func(quote string) bool {
		return replace("a"+quote+"b"+quote) == "a"+quote+quote+"b"+quote+quote
	})
}

// inPattern asks for a group, as in (a+)+$.
func inPattern(_ Position, held Set) Set { return held & Parenthesis }
