package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func templateWith(members string) rule.Example {
	return pluginWith(`resources: [{ name: "note", uriTemplate: "notes://items/{id}", read: () => "", ` + members + ` }]`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/ignored-callback",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A resource has a `list` or a `complete` that the host never calls",
	Explanation: "`complete` is an object with a function for each variable of the `uriTemplate`, under that variable's name. " +
		"A resource with a fixed `uri` has no use for either key.",
	Bad:   templateWith(`complete: { noteId: () => ["1"] }`),
	Good:  templateWith(`complete: { id: () => ["1"] }`),
	Needs: rule.Needs(analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, d := range rule.Get(pass, analyzers.Code).Of(model.Resource) {
			if d.Platform == model.Weavetab && d.Fields.HasKnownKeys() {
				checkCallbacks(pass, d)
			}
		}
	},
})

func checkCallbacks(pass *rule.Pass, d *model.Definition) {
	report := func(member jsontree.Member, cause, help string) {
		pass.Report(rule.Problem{
			Span:    member.KeySpan.Or(d.Span),
			Message: fmt.Sprintf("the host will never call %q of %s: %s", member.Key, d, cause),
			Help:    help,
		})
	}
	template, complete := d.Fields.Get("uriTemplate"), d.Fields.Member("complete")
	variables := templateVariables(template.Str())
	switch {
	case template == nil && d.Fields.Get("uri") != nil:
		for _, member := range []jsontree.Member{d.Fields.Member("list"), complete} {
			if member.Value.Truthy() {
				report(member, "only a template has one", `remove it, or give a "uriTemplate" in place of the "uri"`)
			}
		}
	case len(variables) == 0:
	case complete.Value.Type() == jsontree.Function:
		report(complete, "it must be an object of functions", fmt.Sprintf("write complete: { %s: (prefix) => [...] }", variables[0]))
	default:
		for _, member := range complete.Value.Entries() {
			if member.Key != jsontree.UnknownKey && !slices.Contains(variables, member.Key) {
				report(member, "its template has no such variable", "name it after a variable: "+strings.Join(variables, ", "))
			}
		}
	}
}

// templateVariables returns the names in notes://{folder}/{+path}{?page,size}.
func templateVariables(template string) (names []string) {
	for _, part := range strings.Split(template, "{")[1:] {
		expression, _, _ := strings.Cut(part, "}")
		for name := range strings.SplitSeq(strings.TrimLeft(expression, "+#./;?&"), ",") {
			names = append(names, strings.Trim(name, "* "))
		}
	}
	return names
}
