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
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// callbackKey returns the key under which a definition has a root, such as "complete.id", or "".
func callbackKey(root *behavior.Root) string {
	for key, callback := range root.Definition.Callbacks {
		if callback == root.Function {
			return key
		}
	}
	return ""
}

// signatureKey returns a root's key in host.Signatures, or "" if it belongs to no Weavetab definition.
func signatureKey(root *behavior.Root) string {
	if root.Definition == nil || root.Definition.Platform != model.Weavetab {
		return ""
	}
	key, _, _ := strings.Cut(callbackKey(root), ".")
	return cmp.Or(key, string(root.Definition.Kind))
}

// functionName tells a resource's other functions from its read.
func functionName(root *behavior.Root) string {
	if key := callbackKey(root); key != "" {
		return key + " of " + root.String()
	}
	return root.String()
}

func signatureOf(root *behavior.Root) []string {
	if eventOf(root) != "" {
		return host.FindHook(root.Definition.Name.Str()).Parameters
	}
	return host.Signatures[signatureKey(root)]
}

// textParameters are those of host.Signatures that hold a string.
var textParameters = []string{"uri", "prefix"}

var stringMembers = strings.Fields(`at charAt charCodeAt codePointAt concat endsWith includes indexOf isWellFormed lastIndexOf length
	localeCompare match matchAll normalize padEnd padStart repeat replace replaceAll search slice split startsWith substr substring
	toLocaleLowerCase toLocaleUpperCase toLowerCase toUpperCase toWellFormed trim trimEnd trimLeft trimRight trimStart`)

func isStringMember(name js.Token) bool {
	return name.Is(stringMembers...) || name.Is(host.ObjectMembers...)
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/handler-parameters",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A handler expects other parameters than the host passes",
	Explanation: "An override gets `(args, session, config, original)`, so its third parameter cannot be called. A resource's `read` gets `(uri, variables, ctx)`, " +
		"where `uri` is a string, and not the `URL` that the MCP SDK passes. Its `list` gets `(ctx)`, and a function of `complete` the text typed so far. " +
		"A parameter beyond those that the host passes is always `undefined`, in a hook too.",
	Bad:   pluginWith(`overrides: [{ name: "browser_click", handler: (args, session, original) => original(args) }]`),
	Good:  pluginWith(`overrides: [{ name: "browser_click", handler: (args, session, config, original) => original(args) }]`),
	Needs: needsFlow(analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		for _, root := range rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return signatureOf(root) != nil }) {
			at, message := calledParameter(root)
			if message == "" {
				at, message = misreadParameter(pass, root)
			}
			if message != "" {
				r.report(root, rule.Problem{Span: at, Message: message, Help: fmt.Sprintf("declare the parameters that the host passes: (%s)", strings.Join(signatureOf(root), ", "))})
			}
		}
	},
})

// calledParameter finds where an override calls its session or the configuration, for the original.
func calledParameter(root *behavior.Root) (at source.Span, message string) {
	if !isKind(root, model.Override) || len(root.Parameters) >= originalPosition || root.Variadic {
		return at, ""
	}
	held := map[behavior.Path]string{behavior.Session: "the session", behavior.HostConfig: "the host's configuration"}
	eachUse([]*behavior.Root{root}, func(_ *behavior.Trail, use *behavior.Use) {
		if held[use.Path] != "" && message == "" {
			at, message = use.Site.Span(), fmt.Sprintf("%s will throw here: it calls %s, and the original handler is its fourth parameter", root, held[use.Path])
		}
	})
	return at, message
}

// misreadParameter finds a member that is taken from a string which lacks it, or from a parameter that is
// not passed.
func misreadParameter(pass *rule.Pass, root *behavior.Root) (at source.Span, message string) {
	given := signatureOf(root)
	for i, parameter := range root.Parameters[:min(len(root.Parameters), root.Function.Length)] {
		if i < len(given) && !slices.Contains(textParameters, given[i]) {
			continue
		}
		members, hasOtherUses := membersTaken(pass, js.TokenAt(parameter.Site.Span()))
		switch {
		case len(members) == 0:
		case i >= len(given):
			return members[0].Span(), fmt.Sprintf("%s reads %q from a parameter that the host does not pass", functionName(root), members[0].Text())
		case !hasOtherUses && !slices.ContainsFunc(members, isStringMember): // otherwise it may be uri.href ?? uri
			return members[0].Span(), fmt.Sprintf("%q will be undefined: %s reads it from the %s, which is a string", members[0].Text(), functionName(root), given[i])
		}
	}
	return at, ""
}

// membersTaken returns the names that are read from a parameter, by a dot or by its pattern.
func membersTaken(pass *rule.Pass, parameter js.Token) (members []js.Token, hasOtherUses bool) {
	if parameter.Is("{") {
		return slices.DeleteFunc(parameter.Items(), func(key js.Token) bool { return key.Kind() != js.Name }), false
	}
	for _, reference := range referencesTo(pass, parameter) {
		if name := reference.Skip(2); name.Kind() == js.Name && name.IsMember() {
			members = append(members, name)
		} else {
			hasOtherUses = true
		}
	}
	return members, hasOtherUses
}

// referencesTo returns the uses of the variable that a token declares.
func referencesTo(pass *rule.Pass, declaration js.Token) (references []js.Token) {
	if declaration.Kind() != js.Name {
		return nil
	}
	for _, binding := range rule.Get(pass, analyzers.Syntax).Bindings(declaration.Text()) {
		if js.TokenAt(binding.Span).Span() != declaration.Span() {
			continue
		}
		for _, span := range binding.References {
			if reference := js.TokenAt(span); reference.Span() != declaration.Span() {
				references = append(references, reference)
			}
		}
	}
	return references
}
