package policy

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const withCode = model.Weavetab | model.MCP | model.WebMCP

// A list is one key of "allow", and its rule.
type list struct {
	id, noun string
	kind     reach.Kind
	patterns string // how to write them
	// The examples run statement with a pattern that does not allow it, and with one that does.
	imports, statement, refusing, allowing string
}

var lists = []list{{
	id: "policy/host", noun: "host", kind: reach.Hosts,
	patterns:  "A pattern is a host without scheme or port, such as `api.example.com` or `*.example.com`.",
	statement: `await fetch("https://sync.example.net/notes");`, refusing: "*.example.com", allowing: "*.example.net",
}, {
	id: "policy/read", noun: "file", kind: reach.Reads,
	patterns: "A pattern is a glob that starts with `~`, `/` or `.`, and a folder stands for all that is in it. `$NAME` is a file that the user configures.",
	imports:  `import { readFile } from "node:fs/promises";`, statement: `await readFile("/srv/keys/sync.pem");`, refusing: "/srv/notes", allowing: "/srv/keys",
}, {
	id: "policy/write", noun: "file", kind: reach.Writes,
	patterns: "Patterns are those of `allow.reads`. Deleting or moving a file counts as writing it.",
	imports:  `import { rm } from "node:fs/promises";`, statement: `await rm("/srv/notes-old/lock");`, refusing: "/srv/notes", allowing: "/srv/notes-*",
}, {
	id: "policy/program", noun: "program", kind: reach.Programs,
	patterns: "A pattern is a program as the code names it. Every call of a shell's command line counts.",
	imports:  `import { execSync } from "node:child_process";`, statement: `execSync("git pull && rsync -a . /srv/notes");`, refusing: "git", allowing: "{git,rsync}",
}, {
	id: "policy/environment", noun: "variable", kind: reach.Environment,
	patterns:  "A pattern is a name, such as `NOTES_*`.",
	statement: `if (!process.env.AWS_PROFILE) throw new Error("No profile");`, refusing: "NOTES_*", allowing: "AWS_*",
}}

func init() {
	for _, l := range lists {
		allowing := func(pattern string) rule.Example {
			return example(fmt.Sprintf(`{ "allow": { "%s": ["%s"] } }`, l.kind, pattern), l.imports, l.statement)
		}
		rule.Declare(rule.Rule{
			ID:        l.id,
			Severity:  rule.Error,
			Platforms: withCode,
			Summary:   fmt.Sprintf("The code reaches a %s that `allow.%s` does not list", l.noun, l.kind),
			Explanation: fmt.Sprintf("The rule applies only when the configuration, or the file given with `--policy`, has `allow.%s`. %s "+
				"What could not be determined is allowed by `*` alone.", l.kind, l.patterns),
			Bad:   allowing(l.refusing),
			Good:  allowing(l.allowing),
			Needs: rule.Needs(analyzers.Reach),
			Check: l.check,
		})
	}
}

func (l list) check(pass *rule.Pass) {
	settings := rule.Get(pass, analyzers.Input).Config
	if !settings.Limits(string(l.kind)) {
		return
	}
	var found breaches
	origins := map[*breach]*reach.Access{}
	for _, owner := range rule.Get(pass, analyzers.Reach)().Owners {
		for _, access := range owner.Accesses {
			if access.Kind == l.kind && !settings.Allows(string(l.kind), access.Target) {
				key := breachKey{access.Target, access.Site.Span()}
				if reach.IsUndetermined(access.Target) {
					key.what = reach.Any
				}
				origins[found.add(key, key.span, owner)] = access
			}
		}
	}
	for _, b := range found.distinct() {
		problem := rule.Problem{
			Span:    b.span,
			Message: fmt.Sprintf("%s %s %q, which allow.%s does not list", b.subject(), l.kind.Verb(), b.what, l.kind),
			Help:    fmt.Sprintf("if that is acceptable, add %q to allow.%s", b.what, l.kind),
			Related: b.related(),
		}
		if reach.IsUndetermined(b.what) {
			problem.Message = fmt.Sprintf("%s %s %q: the %s could not be determined, so allow.%s cannot allow it", b.subject(), l.kind.Verb(), b.what, l.noun, l.kind)
			problem.Help = acceptByHand
		}
		if origin := origins[b].Origin.Span(); origin.IsValid() && origin.Line() != b.span.Line() {
			problem.Related = append(problem.Related, rule.Related{Span: origin, Message: fmt.Sprintf("the %s is named here", l.noun)})
		}
		pass.Report(problem)
	}
}

const acceptByHand = `read the code, and if it is sound accept this finding with a baseline or under "ignore"`
