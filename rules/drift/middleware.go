package drift

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "drift/middleware",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The manifest's `middleware` does not match the hooks in the code",
	Explanation: "`middleware` tells a reviewer which events a plugin intercepts; the host does not read it. A hook that is " +
		"added in `onLoad` may be left out, because the SDK's build cannot see it, but not be denied with `false`.",
	Bad:   withPlugin(`"middleware": {"onBeforeAction": false}`, `onBeforeAction() {}`),
	Good:  withPlugin(`"middleware": {"onBeforeAction": true}`, `onBeforeAction() {}`),
	Needs: rule.Needs(analyzers.Manifest, analyzers.Code),
	Check: func(pass *rule.Pass) {
		code, stated := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.Manifest).Get("middleware")
		// With a list under "hooks", it is in another notation that the docs once showed.
		if stated.Type() != jsontree.Object || stated.Get("hooks") != nil || !isPlugin(code) {
			return
		}
		for _, event := range []host.Event{host.BeforeAction, host.AfterAction, host.DOMMutation} {
			flag := stated.Member(string(event))
			hooks := slices.DeleteFunc(code.Of(model.Hook), func(d *model.Definition) bool {
				hook := host.FindHook(d.Name.Str())
				return hook == nil || hook.Event != event
			})
			exported := slices.ContainsFunc(hooks, func(d *model.Definition) bool { return d.Static && d.Name.Str() == string(event) })
			switch {
			case flag.Value.IsTrue() && len(hooks) == 0 && code.Complete():
				pass.Report(rule.Problem{
					Span:    flag.KeySpan,
					Message: fmt.Sprintf("the manifest declares middleware %q, but the code has no such hook", event) + misleads,
					Help:    "add the hook, or remove the flag",
				})
			case len(hooks) > 0 && flag.Value.IsFalse() || exported && flag.Value == nil:
				pass.Report(rule.Problem{
					Span:    flag.KeySpan.Or(stated.Span),
					Message: fmt.Sprintf("the code has an %q hook that the manifest's \"middleware\" does not declare, so a reviewer will not see it", event),
					Help:    fmt.Sprintf("set %q to true", event),
					Related: inCode(hooks[0].Span, hooks[0]),
				})
			}
		}
	},
})
