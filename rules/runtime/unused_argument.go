package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const textAndTag = `schema: { type: "object", properties: { text: { type: "string" }, tag: { type: "string" } } }`

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/unused-argument",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.Weavetab,
	Summary:   "A tool declares a parameter that its handler never reads",
	Explanation: "The agent sends it, and is ignored without a word. The rule is silent when the arguments are passed on whole, when a handler reads none of them, " +
		"and for a parameter that is there for its own sake: a confirmation, a reason, or one that is described as unused.",
	Bad:   toolWith(textAndTag, `handler: ({ text }) => text`),
	Good:  toolWith(textAndTag, `handler: (note) => JSON.stringify(note)`),
	Needs: needsFlow(analyzers.Served),
	Check: func(pass *rule.Pass) {
		roots := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
			return root.Role == behavior.Handler && root.Definition.Kind == model.Tool && root.Definition.Platform != model.WebMCP
		})
		var unused []unusedArgument
		// A declaration that tools share is there for those that read it.
		isRead := map[source.Span]bool{}
		for _, root := range roots {
			listing, reads := rule.Get(pass, analyzers.Served).Of(root.Definition), root.ArgumentReads()
			declared, _ := declaredArguments(listing)
			// A handler that reads what is not declared has a finding for that, which names the typo.
			isPlain := !root.ForwardsArguments && root.Definition.Passing != model.AsUnknown && !slices.ContainsFunc(reads, func(read *behavior.Read) bool { return !slices.Contains(declared, read.Name) })
			if isPlain {
				reads = slices.DeleteFunc(slices.Clone(reads), bindsInVain)
			}
			for _, parameter := range listing.Input.JSON.Get("properties").Entries() {
				if isPlain && len(reads) > 0 && !slices.ContainsFunc(reads, func(read *behavior.Read) bool { return read.Name == parameter.Key }) {
					unused = append(unused, unusedArgument{root, parameter})
				} else {
					isRead[parameter.KeySpan] = true
				}
			}
		}
		r, supplied := newReporter(pass), suppliedByHooks(pass)
		for _, u := range unused {
			if !isRead[u.KeySpan] && !supplied[u.Key] && !isForItsOwnSake(u.Member) {
				r.report(u.root, rule.Problem{
					Span:    u.KeySpan,
					Message: fmt.Sprintf("%s declares the parameter %q and never reads it, so what an agent sends is ignored", u.root, u.Key),
					Help:    "use it, or remove it from the schema",
				})
			}
		}
	},
})

// bindsInVain reports whether a read only declares a variable that nothing uses: ({ id, limit }) => load(id).
func bindsInVain(read *behavior.Read) bool {
	if !read.Site.Span().IsValid() {
		return false
	}
	name := js.TokenAt(read.Site.Span())
	pattern := name.Opener()
	if name.Text() != read.Name || !pattern.Is("{") || !name.Previous().Is("{", ",") || !name.Next().Is(",", "}", "=") {
		return false
	}
	scope := pattern.Opener()
	switch {
	case pattern.Previous().Is("("):
		scope = scope.Opener() // what holds the function
	case !pattern.Previous().Is("const", "let"):
		return false
	}
	for t := pattern; t.Kind() != js.None && (scope.Kind() == js.None || t.Span().Start < scope.Closer().Span().Start); t = t.Next() {
		isKey := t.Previous().Is("{", ",", ";") && (t.Next().Is(":") || t.Next().Starts("?", ":"))
		if t.Text() == read.Name && t.Span() != name.Span() && !t.IsMember() && !isKey {
			return false
		}
	}
	return true
}

type unusedArgument struct {
	root *behavior.Root
	jsontree.Member
}

var (
	// selfServing matches the names of what an agent is asked for to make it think, or for a person or a log to see.
	selfServing = lazy.Regexp(`(?i)^(?:_|confirm|acknowledge|reason|rationale|explanation|justification|thought|intent|purpose|random_?string|dummy)`)
	disclaimed  = lazy.Regexp(`(?i)deprecated|ignored|unused|not used|no effect|reserved|compatib|not (?:yet )?(?:implemented|supported)`)
)

func isForItsOwnSake(parameter jsontree.Member) bool {
	schema := parameter.Value
	return parameter.Key == jsontree.UnknownKey || selfServing().MatchString(parameter.Key) || disclaimed().MatchString(schema.Get("description").Str()) ||
		schema.Get("const") != nil || len(schema.Get("enum").Elements()) == 1 || schema.Get("deprecated").IsTrue()
}
