package name

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/unknown-built-in",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "An override, a removal or a grant for one names a tool that the host does not have",
	Explanation: "The host does not check these names. Overriding an unknown one creates a new tool with no parameters and no original handler, " +
		"and removing one does nothing. If the tool is another plugin's, suppress the finding and say so.",
	Bad:   rule.Example{"src/index.ts": `export default { name: "weavetab-plugin-notes", removeTools: ["browser_evaluate"] };`},
	Good:  rule.Example{"src/index.ts": `export default { name: "weavetab-plugin-notes", removeTools: ["browser_eval"] };`},
	Needs: rule.Needs(analyzers.Code, analyzers.Grants, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		code, hosts := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.Hosts)
		own := map[string]bool{}
		for _, tool := range code.Of(model.Tool) {
			own[tool.Name.Str()] = true
		}
		check := func(name string, span source.Span, consequence string, related ...rule.Related) {
			absent := hosts.Where(func(h *host.Host) bool { return !h.HasBuiltIn(name) })
			if name != "" && !own[name] && !strings.Contains(name, "*") && absent.Holds() {
				pass.Report(rule.Problem{
					Span:    span,
					Message: fmt.Sprintf("%q is not a built-in tool%s, so %s", name, absent.On(), consequence),
					Help:    builtInHint(name, hosts.Newest()),
					Related: related,
				})
			}
		}
		for _, use := range []struct {
			kind               model.Kind
			grant, consequence string
		}{
			{model.Override, "override", "overriding it creates a new tool with no parameters"},
			{model.Removal, "remove", "removing it does nothing"},
		} {
			listed := rule.Get(pass, analyzers.Grants).Manifest.Strings("tools", use.grant)
			granted, inCode := map[string]source.Span{}, map[string]bool{}
			for _, item := range listed {
				granted[item.Text] = item.Span
			}
			for _, d := range code.Of(use.kind) {
				inCode[d.Name.Str()] = true
				check(d.Name.Str(), d.Span, use.consequence, rule.Related{Span: granted[d.Name.Str()], Message: "the grant has the same name"})
			}
			for _, item := range listed {
				if !inCode[item.Text] {
					check(item.Text, item.Span, "the grant allows nothing")
				}
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "name/unknown-hooked-tool",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A hook tests for a tool that does not exist",
	Explanation: "The test never holds, so the hook lets through the calls that it was written for. Hooks also see other plugins' tools, " +
		"so a name counts only if it starts with `browser_`, is a step of `browser_burst`, or is close to a built-in's or to one of the plugin's own.",
	Bad:   rule.Example{"src/index.ts": `export default { onBeforeAction(tool) { if (tool === "browser_evaluate") console.error(tool); } };`},
	Good:  rule.Example{"src/index.ts": `export default { onBeforeAction(tool) { if (tool === "browser_eval") console.error(tool); } };`},
	Needs: rule.Needs(analyzers.Code, analyzers.Flow, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		code, hosts := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.Hosts)
		var own []string
		for _, d := range slices.Concat(code.Of(model.Tool), code.Of(model.Override)) {
			own = append(own, d.Name.Str())
		}
		judged := map[string]bool{}
		behavior.Walk(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, body *behavior.Body) {
			for _, test := range body.Comparisons {
				name, isText := test.Constant.Constant()
				if test.Subject != behavior.HookTool || !isText || judged[name] {
					continue
				}
				judged[name] = true
				if slices.Contains(own, name) || hosts.Where(func(h *host.Host) bool { return h.HasBuiltIn(name) }).Holds() {
					continue
				}
				problem := rule.Problem{
					Span:    test.Constant.Site.Span().Or(test.Site.Span()),
					Message: fmt.Sprintf("no tool is called %q, so this test in a hook never holds", name),
					Related: []rule.Related{{Span: test.Site.Span(), Message: "the test is here"}},
				}
				if meant := suggest.Certain(name, own); meant != "" && code.Complete() {
					problem.Help = fmt.Sprintf("did you mean %q?", meant)
				} else if seemsBuiltIn(name, hosts.Newest()) {
					problem.Help = builtInHint(name, hosts.Newest())
				} else {
					continue
				}
				pass.Report(problem)
			}
		})
	},
})

func seemsBuiltIn(name string, newest *host.Host) bool {
	return strings.HasPrefix(name, "browser_") || newest.HasBuiltIn("browser_"+name) || slices.Contains(host.BurstOnlySteps, name) ||
		suggest.Certain(name, newest.BuiltInNames()) != ""
}

func builtInHint(name string, newest *host.Host) string {
	switch builtIn := host.FindBuiltIn(name); {
	case builtIn != nil && builtIn.Until != "":
		return "the last release that has it is " + builtIn.Until
	case builtIn != nil:
		return fmt.Sprintf("require %s ^%s, which brought it", host.SDK, builtIn.Since)
	case slices.Contains(host.RetiredTools, name):
		return "only the 2.5.0 betas had it"
	case slices.Contains(host.BurstOnlySteps, name):
		return "it is a step of browser_burst, not a tool"
	case newest.HasBuiltIn("browser_" + name):
		return fmt.Sprintf("did you mean %q?", "browser_"+name)
	default:
		// A name that is spelt out in full, as "browser_evaluate" is, may lie nearer to another tool's.
		names := newest.BuiltInNames()
		if i := slices.IndexFunc(names, func(known string) bool { return strings.HasPrefix(name, known) }); i >= 0 && suggest.Certain(name, names) == "" {
			return fmt.Sprintf("did you mean %q?", names[i])
		}
		return cmp.Or(suggest.DidYouMean(name, names), "use the exact name of a built-in tool")
	}
}
