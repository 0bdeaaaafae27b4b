package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// withoutAliases drops the reads that are alternatives to one of a known key, as in args.url ?? args.href.
func withoutAliases(reads []*behavior.Read, isKnown func(*behavior.Read) bool) []*behavior.Read {
	settled := map[int]bool{}
	for _, read := range reads {
		settled[read.Choice] = settled[read.Choice] || read.Choice != 0 && isKnown(read)
	}
	return slices.DeleteFunc(slices.Clone(reads), func(read *behavior.Read) bool {
		return isKnown(read) || settled[read.Choice] || strings.HasPrefix(read.Name, "_") || slices.Contains(host.ObjectMembers, read.Name)
	})
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/unknown-parameter",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A hook or an override uses a parameter that the built-in tool does not have",
	Explanation: "Reading it gives `undefined`, so a check on it never fires, and setting it changes nothing. " +
		"The usual ones are `code` for the `expression` of `browser_eval`, and `headers` for `browser_navigate`. In a hook, the rule applies where the code has tested which tool is called.",
	Bad:   pluginWith(`onBeforeAction(tool, args) { if (tool === "browser_eval") console.error(args.code); }`),
	Good:  pluginWith(`onBeforeAction(tool, args) { if (tool === "browser_eval") console.error(args.expression); }`),
	Needs: needsFlow(analyzers.Code, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		r, newest := newReporter(pass), rule.Get(pass, analyzers.Hosts).Newest()
		extended := map[string]bool{}
		for _, override := range rule.Get(pass, analyzers.Code).Of(model.Override) {
			extended[override.Name.Str()] = override.Schema != nil
		}
		// parameters returns nil unless all the tools are built in, and have their own schemas.
		parameters := func(tools []string) (names []string) {
			for _, name := range tools {
				if !newest.HasBuiltIn(name) || extended[name] {
					return nil
				}
				names = append(names, host.FindBuiltIn(name).Parameters.On(newest)...)
			}
			return names
		}
		isKnown := func(read *behavior.Read) bool {
			names := parameters(read.Tools)
			return names == nil || slices.Contains(names, read.Name)
		}
		roots, mentions := handlers(pass, model.Override, model.Hook), map[*behavior.Root][]*behavior.Read{}
		valid := map[source.Span]bool{} // in code that several tools share, one of which has the parameter
		for _, root := range roots {
			mentions[root] = parameterMentions(root)
			for _, read := range mentions[root] {
				valid[read.Site.Span()] = valid[read.Site.Span()] || isKnown(read)
			}
		}
		for _, root := range roots {
			reported := map[string]bool{}
			for _, read := range withoutAliases(mentions[root], isKnown) {
				if key := fmt.Sprint(read.Name, read.Tools); !reported[key] && !valid[read.Site.Span()] {
					reported[key] = true
					r.report(root, rule.Problem{
						Span:    read.Site.Span(),
						Message: fmt.Sprintf("%q is not a parameter of %s, so no call has it and setting it does nothing", read.Name, prose.Quoted(read.Tools)),
						Help:    cmp.Or(suggest.DidYouMean(read.Name, parameters(read.Tools)), "use one of "+strings.Join(parameters(read.Tools[:1]), ", ")),
					})
				}
			}
		}
	},
})

// parameterMentions returns where a hook or an override reads or sets an argument, and for which tools.
func parameterMentions(root *behavior.Root) (mentions []*behavior.Read) {
	add := func(mention behavior.Read) {
		if isKind(root, model.Override) {
			mention.Tools = []string{root.Definition.Name.Str()}
		}
		mentions = append(mentions, &mention)
	}
	addKeys := func(objects behavior.Value) {
		for _, key := range keysOf(objects) {
			add(*key)
		}
	}
	root.WithArguments(func(body *behavior.Body) {
		for _, read := range slices.Concat(body.Reads, body.Writes) {
			if read.Of == behavior.Arguments {
				add(*read)
			}
		}
		for _, use := range body.Uses {
			if use.Path == behavior.Original {
				addKeys(argument(use, 0))
			}
		}
	})
	if eventOf(root) == host.BeforeAction {
		addKeys(root.Returns)
	}
	// A pattern takes its keys before any test. One that no built-in has is for the tools that are tested for.
	for _, mention := range mentions {
		isOnSome := func(tool host.BuiltIn) bool { _, ok := tool.Parameters.Find(mention.Name); return ok }
		if mention.Tools == nil && mention.Site.Span().Text() == mention.Name && !slices.ContainsFunc(host.BuiltIns, isOnSome) {
			mention.Tools = testedTools(root)
		}
	}
	return mentions
}

// keysOf returns the keys of objects that stand for arguments, as a refusal, sound or not, does not.
func keysOf(objects behavior.Value) (keys []*behavior.Read) {
	for _, object := range objects {
		if object.Field(blockKey) == nil && mistakenKey(object) == nil {
			for _, field := range object.Fields {
				keys = append(keys, &behavior.Read{Name: field.Name, Site: field.Key, Tools: object.Tools})
			}
		}
	}
	return keys
}

func testedTools(hook *behavior.Root) (tools []string) {
	hook.WithArguments(func(body *behavior.Body) {
		for _, test := range body.Comparisons {
			if name, ok := test.Constant.Constant(); ok && test.Subject == behavior.HookTool && !slices.Contains(tools, name) {
				tools = append(tools, name)
			}
		}
	})
	return tools
}
