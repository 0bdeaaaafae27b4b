package permission

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const grantsHUDInCode = `export default {
  name: "weavetab-plugin-notes",
  permissions: { extension: { hud: true, reason: "Shows progress" } },
  onLoad() {},
};
`

var _ = rule.Declare(rule.Rule{
	ID:        "permission/only-in-code",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A permission is granted in code and not in the manifest",
	Explanation: "Weavetab 2.6.4 takes permissions from weavetab.json alone, and older releases let a category there replace the code's. " +
		"`weavetab build` never copies `permissions`, `allowToolAdd()` and the like into the manifest, and users are not shown them.",
	Bad: rule.Example{"src/index.ts": grantsHUDInCode},
	Good: rule.Example{
		"src/index.ts":  grantsHUDInCode,
		"weavetab.json": `{"permissions": {"extension": {"hud": true, "reason": "Shows progress"}}}`,
	},
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Grants, analyzers.Hosts, analyzers.Capabilities),
	Check: func(pass *rule.Pass) {
		grants := rule.Get(pass, analyzers.Grants)
		reported := map[string]bool{}
		for _, need := range wanted(pass) {
			reported[need.String()] = true
		}
		for _, inCode := range grants.Code.Grants {
			ignored := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return !repeats(grants.On(h), inCode) })
			if !ignored.Holds() || reported[inCode.String()] {
				continue
			}
			pass.Report(rule.Problem{
				Span:    inCode.Span.Or(rule.Get(pass, analyzers.Code).Plugin.Span),
				Message: fmt.Sprintf("%s will ignore %q, which is granted only in code", ignored.Subject(), inCode),
				Help:    `move it to "permissions" in weavetab.json`,
				Related: []rule.Related{{Span: grants.Where(inCode.Category), Message: "these are the permissions that count"}},
			})
		}
	},
})

// repeats reports whether set grants all that g does.
func repeats(set *grant.Set, g grant.Grant) bool {
	keys := []string{g.Key}
	if g.Key == "domains" || g.Key == "hosts" {
		keys = []string{"domains", "hosts"}
	}
	if !g.Value.Truthy() || g.Value.HasUnknown() || set.Get(g.Category, g.Key).Value.HasUnknown() || g.String() == "config.default" {
		return true
	}
	if g.Value.IsTrue() {
		return set.Has(g.Category, g.Key)
	}
	listed := map[string]bool{}
	for _, item := range set.Strings(g.Category, keys...) {
		listed[item.Text] = true
	}
	for _, item := range g.Value.Elements() {
		if !listed[item.Str()] && !listed["*"] {
			return false
		}
	}
	return true
}
