package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/undeclared-argument",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A handler reads an argument that its schema does not declare",
	Explanation: "An agent sends what the schema lists, and Weavetab and the MCP SDK strip anything else, so the value is always `undefined`. " +
		"Code that several handlers share is exempt, and a helper gets a note if it is in another file or reads what another tool declares. " +
		"So does a low-level handler that first looks whether the argument is there. Pages have `webmcp/undeclared-input`.",
	Explains: []string{failedCall},
	Bad:      toolWith(`schema: { type: "object", properties: { text: { type: "string" } } }`, `handler: (args) => args.note`),
	Good:     toolWith(`schema: { type: "object", properties: { text: { type: "string" } } }`, `handler: (args) => args.text`),
	Needs:    needsFlow(analyzers.Syntax, analyzers.Served),
	Check: func(pass *rule.Pass) {
		roots := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
			return root.Role == behavior.Handler && root.Definition.Platform != model.WebMCP && root.Definition.Kind != model.Hook &&
				root.Definition.Passing != model.AsUnknown
		})
		reads, undeclared, suspects := map[*behavior.Root][]*behavior.Read{}, map[*behavior.Root][]*behavior.Read{}, map[string]bool{}
		isDeclared := map[string]bool{} // by any definition
		for _, root := range roots {
			reads[root] = root.ArgumentReads()
			declared, isKnown := declaredArguments(rule.Get(pass, analyzers.Served).Of(root.Definition))
			for _, name := range declared {
				isDeclared[name] = true
			}
			if isKnown {
				undeclared[root] = withoutAliases(reads[root], func(read *behavior.Read) bool { return slices.Contains(declared, read.Name) })
			}
			for _, read := range undeclared[root] {
				suspects[read.Name] = true
			}
		}
		// Code that handlers share may well read what only some of them are given.
		owners := map[source.Span]*behavior.Root{}
		for _, root := range roots {
			for _, read := range reads[root] {
				if !suspects[read.Name] {
					continue
				}
				if owner, isTaken := owners[read.Site.Span()]; isTaken && owner != root {
					owners[read.Site.Span()] = nil
				} else {
					owners[read.Site.Span()] = root
				}
			}
		}
		r, supplied := newReporter(pass), suppliedByHooks(pass)
		dormant := dormantFields{listings: rule.Get(pass, analyzers.Served), syntax: rule.Get(pass, analyzers.Syntax)}
		for _, root := range roots {
			reported := map[string]bool{}
			for _, read := range undeclared[root] {
				if !reported[read.Name] && !supplied[read.Name] && !read.Conditional && !read.Merged && owners[read.Site.Span()] == root &&
					!dormant.has(read.Site.Span().File, read.Name) {
					reported[read.Name] = true
					r.report(root, undeclaredArgument(root, read, rule.Get(pass, analyzers.Served).Of(root.Definition), isDeclared[read.Name]))
				}
			}
		}
	},
})

func undeclaredArgument(root *behavior.Root, read *behavior.Read, listing *analyzers.Listing, isOfAnotherTool bool) rule.Problem {
	declared, _ := declaredArguments(listing)
	meant := suggest.DidYouMean(read.Name, declared)
	problem := rule.Problem{
		Span:    read.Site.Span(),
		Message: fmt.Sprintf("%s reads the argument %q, which it does not declare, so no agent sends it", root, read.Name),
		Help:    cmp.Or(meant, "declare it, or read a declared argument"),
	}
	if root.Definition.Kind == model.Resource {
		problem.Help = cmp.Or(meant, "declare the parameters in the order in which read gets them: (uri, variables, ctx)")
	}
	// Unless the typo is plain, a helper may serve callers that are not seen, or a tool that hands it a copy: deploy({ name, team }).
	isElsewhere := problem.Span.File != root.Function.Span.File && problem.Span.File != root.Definition.Span.File
	isInHandler := slices.ContainsFunc(root.Body.Calls, func(call *behavior.Call) bool { return slices.Contains(call.Body.Reads, read) })
	// Nothing strips the arguments of a low-level handler, so one that looks first may be serving older callers.
	isTolerated := read.Optional && root.Definition.Passing == model.AsRequest
	if meant == "" && (isElsewhere || isOfAnotherTool && !isInHandler || isTolerated) {
		problem.Severity = rule.Note
	}
	return problem
}

func suppliedByHooks(pass *rule.Pass) map[string]bool {
	supplied := map[string]bool{}
	for _, root := range hooks(pass, host.BeforeAction) {
		for _, mention := range parameterMentions(root) {
			supplied[mention.Name] = true
		}
	}
	return supplied
}

// declaredArguments returns the names of the arguments, and whether a handler can get no others.
// A schema that is lost as a whole has a finding of its own.
func declaredArguments(listing *analyzers.Listing) (names []string, isKnown bool) {
	d, root := listing.Definition, listing.Input.JSON
	isPlugin := d.Platform == model.Weavetab && d.Fields.HasKnownKeys()
	switch {
	case d.Kind == model.Resource:
		address, isText := mount.Address(d).AsString()
		return strings.FieldsFunc(address, func(r rune) bool { return strings.ContainsRune("{}+#./;?&,*:", r) }), (isPlugin || d.Passing == model.AsURI) && isText
	case d.Schema == nil:
		// A key that the host does not read may hold the schema, which is then the cause.
		hasStray := slices.ContainsFunc(d.Fields.Entries(), func(m jsontree.Member) bool { return isSchemaLike(m.Key) })
		return nil, isPlugin && (d.Kind == model.Tool || d.Kind == model.Prompt) && !hasStray
	}
	properties := root.Get("properties")
	for _, property := range properties.Entries() {
		names = append(names, property.Key)
	}
	isPlain := d.Schema.Kind == schema.Object || d.Schema.Kind == schema.Shape || d.Schema.Kind == schema.JSON
	isOpen := root.Get("additionalProperties").Truthy() || slices.ContainsFunc(wideningKeywords, func(key string) bool { return root.Get(key) != nil })
	isLost := slices.ContainsFunc(listing.Input.Losses, func(loss schema.Loss) bool { return loss.Kind == schema.Emptied })
	return names, isPlain && !isOpen && !isLost && root.HasKnownKeys() && properties.HasKnownKeys()
}

var wideningKeywords = []string{"$ref", "allOf", "anyOf", "oneOf", "if", "patternProperties"}

func isSchemaLike(key string) bool {
	return slices.ContainsFunc([]string{"sch", "param", "arg", "input"}, func(part string) bool { return strings.Contains(strings.ToLower(key), part) })
}
