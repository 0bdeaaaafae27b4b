package runtime

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var nullWhenMissing = []behavior.Path{"ctx.storage.get()", "ctx.storage.getJSON()", "ctx.storage.getWithExpiry()"}

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/storage-null",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "A stored value is compared with `undefined`, and a missing one is `null`",
	Explanation: "`get`, `getJSON` and `getWithExpiry` of `ctx.storage` give `null` for what is not there, so a strict test for `undefined` takes it to be present.",
	Bad:         toolWith(`handler: async (args, { storage }) => (await storage.get("note")) === undefined`),
	Good:        toolWith(`handler: async (args, { storage }) => (await storage.get("note")) === null`),
	Needs:       needsFlow(),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		behavior.Walk(rule.Get(pass, analyzers.Flow).Roots, func(trail *behavior.Trail, body *behavior.Body) {
			if slices.ContainsFunc(body.Comparisons, func(c *behavior.Comparison) bool { return c.Constant.Kind == behavior.Null }) {
				return
			}
			for _, c := range body.Comparisons {
				if c.Strict && c.Constant.Kind == behavior.Undefined && slices.Contains(nullWhenMissing, c.Subject) && js.Spells(c.Site.Span(), "undefined") {
					r.report(trail.Root, rule.Problem{
						Span:    c.Site.Span(),
						Message: c.Subject + " gives null for a missing value, which this test takes to be present",
						Help:    "compare with null",
					})
				}
			}
		})
	},
})

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/storage-key",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A storage key is one that the method cannot reach",
	Explanation: "`setWithExpiry` and `remember` store under another key, which only `getWithExpiry` and `remember` look at: `get` finds nothing and `delete` removes nothing. " +
		"From 2.6.4, `set` rejects the keys `__proto__`, `constructor` and `prototype`.",
	Bad:   toolWith(`handler: async (args, { storage }) => (await storage.get("note")) ?? storage.setWithExpiry("note", "", 60)`),
	Good:  toolWith(`handler: async (args, { storage }) => (await storage.getWithExpiry("note")) ?? storage.setWithExpiry("note", "", 60)`),
	Needs: needsFlow(analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		r, roots := newReporter(pass), rule.Get(pass, analyzers.Flow).Roots
		eachKey := func(visit func(root *behavior.Root, use *behavior.Use, method, key string)) {
			eachUse(roots, func(trail *behavior.Trail, use *behavior.Use) {
				if method, ok := strings.CutPrefix(use.Path, "ctx.storage."); ok {
					for _, key := range argument(use, 0) {
						visit(trail.Root, use, method, key.Pattern("…"))
					}
				}
			})
		}
		expiring, plain := map[string]*behavior.Use{}, map[string]bool{}
		eachKey(func(_ *behavior.Root, use *behavior.Use, method, key string) {
			if method == "setWithExpiry" || method == "remember" {
				expiring[key] = use
			}
			plain[key] = plain[key] || method == "set"
		})
		// A key of which nothing is known may be any other.
		isUnknown := func(key string) bool { return strings.Trim(key, "…") == "" }
		eachKey(func(root *behavior.Root, use *behavior.Use, method, key string) {
			refusing := rule.Get(pass, analyzers.Hosts).Where(func(h *host.Host) bool { return method == "set" && host.ReservedStorageKeys.Has(h, key) })
			switch {
			case refusing.Holds():
				r.report(root, rule.Problem{
					Span: use.Site.Span(), Severity: refusing.Severity(), Help: "choose another key",
					Message: fmt.Sprintf("%s will refuse to store under the key %q", refusing.Subject(), key),
				})
			case (method == "get" || method == "delete") && expiring[key] != nil && !plain[key] && !isUnknown(key):
				r.report(root, rule.Problem{
					Span:    use.Site.Span(),
					Message: fmt.Sprintf("%s will not find %q: a value with an expiry is stored under another key", method, key),
					Help:    "read it with getWithExpiry, or store it with set",
					Related: []rule.Related{{Span: expiring[key].Site.Span(), Message: "it is stored here"}},
				})
			}
		})
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/plugin-dir",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "A file of the package is looked for in `ctx.pluginDir`",
	Explanation: "`ctx.pluginDir` is the plugin's storage folder, which starts empty. The files that the package ships are beside its code.",
	Bad:         readsAsset(`ctx.pluginDir + "/README.md"`),
	Good:        readsAsset(`new URL("../README.md", import.meta.url)`),
	Needs:       needsFlow(analyzers.Locate),
	Explains:    []string{"extract/incomplete"},
	Check: func(pass *rule.Pass) {
		r, roots := newReporter(pass), rule.Get(pass, analyzers.Flow).Roots
		eachFile := func(effect behavior.Effect, visit func(root *behavior.Root, use *behavior.Use, name string)) {
			eachUse(roots, func(trail *behavior.Trail, use *behavior.Use) {
				for _, target := range slices.Concat(use.Targets...) {
					if use.Effect == effect && len(target.Pieces) > 1 && target.Pieces[0].Path == "ctx.pluginDir" {
						visit(trail.Root, use, strings.Trim(path.Clean(target.Pieces[1].Constant), "/"))
					}
				}
			})
		}
		made := slices.Clone(host.ReservedStorageFiles.On(host.All().Newest()))
		eachFile(behavior.WritesFile, func(_ *behavior.Root, _ *behavior.Use, name string) { made = append(made, name) })
		eachFile(behavior.ReadsFile, func(root *behavior.Root, use *behavior.Use, name string) {
			if name == "" || name == "." || slices.Contains(made, name) {
				return
			}
			if shipped := rule.Get(pass, analyzers.Locate)(name); shipped.IsFile || shipped.IsDir {
				r.report(root, rule.Problem{
					Span:    use.Site.Span(),
					Message: fmt.Sprintf("%q will not be found: it is in the package, and ctx.pluginDir is the plugin's storage folder", name),
					Help:    "locate it with new URL(..., import.meta.url)",
				})
			}
		})
	},
})

func readsAsset(location string) rule.Example {
	example := pluginWith(`onLoad(ctx) {
  ctx.mcp.registerTool({ name: "note_ping", description: "Answers pong.", requiresSession: false, handler: () => "pong" });
  ctx.logger.info(readFileSync(` + location + `, "utf8"));
}`)
	example["src/index.ts"] = "import { readFileSync } from \"node:fs\";\n\n" + example["src/index.ts"]
	return example
}
