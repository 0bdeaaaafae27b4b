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
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// An access is a place that throws unless one member of something from the host exists.
type access struct {
	root   *behavior.Root
	holder host.Receiver
	member string
	path   behavior.Path
	site   behavior.Site
	// guarded says that the code has looked whether the member exists.
	guarded bool
}

// eachAccess visits the calls of such members, and the reads from them.
func eachAccess(roots []*behavior.Root, visit func(access)) {
	behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
		add := func(path behavior.Path, receiver string, site behavior.Site, guarded bool) {
			if holder, member := holderOf(path, host.Receiver(receiver)); holder != "" {
				visit(access{trail.Root, holder, member, path, site, guarded})
			}
		}
		for _, read := range body.Reads {
			add(read.Of, read.Receiver, read.Site, read.Guarded)
		}
		for _, use := range body.Uses {
			add(use.Path, use.Receiver, use.Site, use.Guarded)
		}
	})
}

// holderOf returns what the last step of a path is taken from, or "" when that is not the host's.
func holderOf(path behavior.Path, context host.Receiver) (holder host.Receiver, member string) {
	switch steps := strings.Split(path, "."); {
	case strings.ContainsAny(path, "(?"):
	case path == behavior.Tab, path == behavior.Session, len(steps) == 2 && steps[0] == behavior.Context:
		return context, steps[len(steps)-1]
	case len(steps) == 2 && steps[0] == behavior.Tab && context == host.CommandContext:
		return host.CommandTab, steps[1]
	case len(steps) == 2 && (steps[0] == behavior.Tab || steps[0] == behavior.Session):
		return host.Receiver(steps[0]), steps[1]
	case len(steps) == 3 && steps[0] == behavior.Context && host.Members[host.Receiver(steps[1])] != nil:
		return host.Receiver(steps[1]), steps[2]
	}
	return "", ""
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/missing-member",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "The code uses a member that its context does not have",
	Explanation: "Each kind of handler gets its own context. That of `onLoad` has no `tab`. A tool's has no `mcp` or `hooks`, and before 2.6.4 no `logger`, `extension` or `memory`. " +
		"An override, and a tool whose handler declares three parameters, get the bare CDP client instead. `tab` cannot click, type or navigate, and `logger` has no `log`. " +
		"A use is not reported once the code has tested that the member exists.",
	Bad:   toolWith(`handler: (args, ctx, config) => ctx.tab.title()`),
	Good:  toolWith(`handler: (args, ctx) => ctx.tab.title()`),
	Needs: needsFlow(analyzers.Hosts),
	// In onLoad, evaluation stops at the same place.
	Explains: []string{"extract/load-failure", "extract/incomplete"},
	Check: func(pass *rule.Pass) {
		r, written, hosts := newReporter(pass), assigned(pass), rule.Get(pass, analyzers.Hosts)
		type cause struct {
			root   *behavior.Root // nil when raising the range corrects every use
			holder host.Receiver
			member string
		}
		reported := map[cause]bool{}
		eachAccess(rule.Get(pass, analyzers.Flow).Roots, func(a access) {
			lacking := hosts.Where(func(h *host.Host) bool { return !a.holder.Has(h, a.member) })
			key := cause{a.root, a.holder, a.member}
			if !lacking.OnNewest() {
				key.root = nil
			}
			// version/unavailable-api has the registrations that came later.
			_, cameLater := host.Members[a.holder].Find(a.member)
			registers := cameLater && (a.holder == host.MCP || a.member == string(host.CLI))
			isSwapped := eventOf(a.root) != "" && slices.Contains(envelopeKeys, a.member) // for runtime/hook-parameters
			if lacking.Holds() && !a.guarded && !registers && !isSwapped && !written[a.path] && !reported[key] {
				reported[key] = true
				r.report(a.root, missingMember(a, lacking))
			}
		})
	},
})

func missingMember(a access, lacking host.Verdict) rule.Problem {
	problem := rule.Problem{
		Span:     a.site.Span(),
		Severity: lacking.Severity(),
		Message:  fmt.Sprintf("%s will throw here%s: %s has no %q", a.root, lacking.On(), a.holder, a.member),
	}
	members := host.Members[a.holder].On(lacking.Hosts.Newest())
	_, isOnLoad := host.Members[host.LoadContext].Find(a.member)
	_, isOnTool := host.Members[host.ToolContext].Find(a.member)
	known, cameLater := host.Members[a.holder].Find(a.member)
	switch {
	case cameLater:
		problem.Help = fmt.Sprintf("test for it first, or require %s ^%s", host.SDK, known.Since)
	case a.holder == host.Session && isOnTool && isKind(a.root, model.Tool) && a.root.Function.Length >= 3:
		problem.Help = "declare two parameters: a handler with three gets the CDP client in place of the context"
	case isOnLoad && a.holder != host.Tab && a.holder != host.CommandTab:
		problem.Help = "take it from the context of onLoad"
	case a.holder == host.LoadContext && isOnTool:
		problem.Help = "take it from the handler's second parameter"
	case a.holder == host.Session && isOnTool:
		problem.Help = "call a CDP method, such as Runtime.evaluate"
	case a.holder == host.Session || a.holder == host.ToolContext:
		problem.Severity = rule.Warning // the client's members are its library's, and may be more
		problem.Help = cmp.Or(suggest.DidYouMean(a.member, members), "use the context's tab, or a CDP method such as Runtime.evaluate")
	default:
		problem.Help = cmp.Or(suggest.DidYouMean(a.member, members), "use one of "+strings.Join(members, ", "))
	}
	return problem
}
