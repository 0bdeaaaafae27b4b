package runtime

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/ineffective-rewrite",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A before hook changes the arguments in a way that the tool never sees",
	Explanation: "The host lays what a before hook returns over the arguments, so a key that is deleted or left out stays. " +
		"From 2.6.4, `browser_tabs`, `browser_key` and `browser_inspect` take their arguments before any hook runs, so no change reaches them.",
	Bad:   pluginWith(`onBeforeAction(tool, args) { const { force, ...rest } = args; return rest; }`),
	Good:  pluginWith(`onBeforeAction(tool, args) { return { ...args, force: undefined }; }`),
	Needs: needsFlow(analyzers.Syntax, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		early := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return h.ReadsBeforeHooks })
		for _, root := range hooks(pass, host.BeforeAction) {
			changes := changedArguments(root)
			isFixed := func(change *behavior.Read) bool { return len(fixedTools(change)) > 0 }
			if i := slices.IndexFunc(changes, isFixed); i >= 0 && early.Holds() {
				r.report(root, rule.Problem{
					Span:    changes[i].Site.Span(),
					Message: fmt.Sprintf("the change to %q will not reach %s%s: the arguments are taken before hooks run", changes[i].Name, prose.Quoted(fixedTools(changes[i])), early.On()),
					Help:    "override the tool and pass the changed arguments to the original, or refuse the call",
				})
			}
			for _, removal := range removedArguments(pass, root, changes) {
				r.report(root, rule.Problem{
					Span:    removal.Site.Span(),
					Message: fmt.Sprintf("the tool will still get %q: the host merges the arguments of a before hook into those of the call", removal.Name),
					Help:    fmt.Sprintf("return { %s: undefined }", removal.Name),
				})
			}
		}
	},
})

func fixedTools(change *behavior.Read) []string {
	return slices.DeleteFunc(slices.Clone(change.Tools), func(tool string) bool { return !slices.Contains(host.FixedArguments, tool) })
}

// changedArguments returns the keys that a before hook assigns to, deletes or returns.
func changedArguments(hook *behavior.Root) (changes []*behavior.Read) {
	hook.WithArguments(func(body *behavior.Body) {
		for _, write := range body.Writes {
			if write.Of == behavior.Arguments {
				changes = append(changes, write)
			}
		}
	})
	return append(changes, keysOf(hook.Returns)...)
}

// removedArguments finds "delete args.force", and the force of "const { force, ...rest } = args; return rest".
func removedArguments(pass *rule.Pass, hook *behavior.Root, changes []*behavior.Read) (removed []*behavior.Read) {
	isSet := map[string]bool{}
	for _, change := range changes {
		if isDeleted(js.TokenAt(change.Site.Span())) {
			removed = append(removed, change)
		} else {
			isSet[change.Name] = true
		}
	}
	for _, read := range hook.ArgumentReads() {
		if rest := restAfter(js.TokenAt(read.Site.Span())); slices.ContainsFunc(referencesTo(pass, rest), isReturned) && !isNeeded(pass, read) {
			removed = append(removed, read)
		}
	}
	return slices.DeleteFunc(removed, func(read *behavior.Read) bool { return isSet[read.Name] })
}

// isNeeded reports whether a key of a pattern may be taken for its value, and not to be rid of it.
func isNeeded(pass *rule.Pass, read *behavior.Read) bool {
	variable := js.TokenAt(read.Site.Span())
	if variable.Next().Is(":") {
		variable = variable.Skip(2)
	}
	return len(referencesTo(pass, variable)) > 0
}

// isDeleted is for the key in "delete args.key" and "delete (args as any).key".
func isDeleted(key js.Token) bool {
	holder := key.Skip(-2)
	if holder.Is(")") {
		holder = holder.Opener()
	}
	return holder.Previous().Is("delete")
}

// restAfter returns the variable that takes the other keys of the pattern that a key is in.
func restAfter(key js.Token) js.Token {
	if items := key.Opener().Items(); key.Previous().Is("{", ",") && len(items) > 1 && items[len(items)-1].Is("...") {
		return items[len(items)-1].Next()
	}
	return js.Token{}
}

// isReturned is for the variable in "return rest" and "return { ...rest, url }".
func isReturned(variable js.Token) bool {
	if variable.Previous().Is("...") {
		return variable.Opener().Previous().Is("return")
	}
	return variable.Previous().Is("return") && !variable.Next().Is(".", "?.", "[")
}
