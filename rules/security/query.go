package security

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/exposure"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const database = "import pg from \"pg\";\nconst pool = new pg.Pool();"

var _ = rule.Declare(rule.Rule{
	ID:        "security/query-injection",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "An argument is spliced into a query",
	Explanation: "An argument that becomes part of SQL, Cypher, GraphQL, OData or XPath can close the quotes around it, and change what the query reads or writes. " +
		"An ordinary value, such as the name O'Brien, breaks it. A query is known by its text, so any client counts. A tool that takes a whole query is not reported.",
	Weakness: rule.Weakness{CWE: 89, Score: 8.1},
	Routed:   true,
	Bad:      exposure.Example(database, "title", "return pool.query(`SELECT * FROM notes WHERE title = '${title}'`);"),
	Good:     exposure.Example(database, "title", `return pool.query("SELECT * FROM notes WHERE title = $1", [title]);`),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.Query: func(*behavior.Route) exposure.Verdict {
			return exposure.Verdict{
				Consequence: "a caller can rewrite the query",
				Help:        "pass a value as a parameter or variable of the query, and look the name of a table or column up in a fixed list",
			}
		},
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "security/read-only-bypass",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "A query counts as read-only because of its first word",
	Explanation: "`SELECT 1; DROP TABLE notes` starts with SELECT, and so does `SELECT ... INTO`. A `WITH` clause can hold a `DELETE`, and `EXPLAIN ANALYZE` runs what follows. " +
		"Only the database can tell what a statement does. Code that also refuses a semicolon is not reported.",
	Weakness: rule.Weakness{CWE: 184, Score: 7.1},
	Routed:   true,
	Bad:      exposure.Example(database, "sql", `if (!/^\s*select\b/i.test(sql)) throw new Error("Read only.");`, "return pool.query(sql);"),
	Good: exposure.Example(database, "sql", "const client = await pool.connect();", `await client.query("BEGIN READ ONLY");`,
		`return client.query({ name: "one", text: sql }).finally(() => client.release(true));`),
	Needs: exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.WholeQuery: func(route *behavior.Route) exposure.Verdict {
			// Where other statements are run as well, the test only chooses how.
			isUntested := func(other *behavior.Route) bool {
				return other.Flaw != behavior.FirstWord && other.Arguments[0] == route.Arguments[0]
			}
			return exposure.Verdict{
				IsSound:     route.Flaw != behavior.FirstWord || slices.ContainsFunc(route.Siblings, isUntested),
				Consequence: "a caller can still write",
				Help:        "connect as a role that can only read, or run one prepared statement in a read-only transaction",
			}
		},
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "security/regexp-injection",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "An argument is compiled as a regular expression",
	Explanation: "A pattern such as `(a+)+$` takes exponential time, and nothing else in the process runs meanwhile. An ordinary value, such as `c++`, throws or matches the wrong text. " +
		"It is a note when the argument's name says that it is a pattern, or when the user types it.",
	Weakness: rule.Weakness{CWE: 1333, Score: 5.3},
	Routed:   true,
	Bad:      exposure.Example("", "word", `return new RegExp(word, "i").test(await ctx.storage.get("note"));`),
	Good:     exposure.Example("", "word", `return new RegExp(word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i").test(await ctx.storage.get("note"));`),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.Pattern: func(route *behavior.Route) exposure.Verdict {
			verdict := exposure.Verdict{
				Consequence: "a caller can stall the process with a pattern that backtracks",
				Help:        "escape it, as RegExp.escape does; if it is meant to be a pattern, match with an engine that takes linear time, such as RE2",
			}
			if name := strings.ToLower(route.Arguments[0]); strings.Contains(name, "regex") || strings.Contains(name, "pattern") || route.Trail.Root.IsTyped() {
				verdict.Severity = rule.Note
			}
			return verdict
		},
	}),
})
