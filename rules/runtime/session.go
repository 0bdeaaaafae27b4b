package runtime

import (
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

func lacksSession(root *behavior.Root) bool {
	if !isKind(root, model.Tool, model.Command) {
		return false
	}
	flag := root.Definition.Fields.Get("requiresSession")
	if root.Definition.Kind == model.Command {
		return !flag.Truthy() && !root.Definition.Fields.HidesKeys()
	}
	return flag.IsFalse()
}

// followsFlag reports whether the setting that leads to a read may be the one that requiresSession is computed from.
func followsFlag(root *behavior.Root, read *behavior.Read) bool {
	flag := root.Definition.Fields.Member("requiresSession")
	return read.Conditional && flag.Value != nil && (flag.Value.Span.File != flag.KeySpan.File ||
		flag.Value.Span.Text() != "false" || flag.Value.Span.Start < flag.KeySpan.End || flag.Value.Span.Start > flag.KeySpan.End+len(`": `))
}

func needsBrowser(read *behavior.Read) bool {
	domain, isOnSession := strings.CutPrefix(read.Of, behavior.Session+".")
	return read.Of == behavior.Tab || read.Of == behavior.Session || isOnSession && host.IsCDPDomain(domain) ||
		read.Of == behavior.Context && read.Receiver == string(host.ToolContext) && read.Name == "send" && !read.Optional
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/no-session",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A handler uses the tab or the session, and is given neither",
	Explanation: "A tool with `requiresSession: false` has no `tab` and no `session`, even when a browser is open, and neither has a command without `requiresSession: true`. " +
		"A use that the code tests for first gets a note in a tool, since it never runs. So does an untested `tab` in a prompt or resource, which has one only while a browser is open.",
	Bad:   toolWith(`requiresSession: false`, `handler: (args, ctx) => ctx.tab.title()`),
	Good:  toolWith(`handler: (args, ctx) => ctx.tab.title()`),
	Needs: needsFlow(),
	Check: func(pass *rule.Pass) {
		r, flow := newReporter(pass), rule.Get(pass, analyzers.Flow)
		sessionless, reported := flow.Where(lacksSession), map[*behavior.Root]bool{}
		first := func(roots []*behavior.Root, guarded bool, severity rule.Severity, message, help string) {
			eachRead(roots, func(trail *behavior.Trail, read *behavior.Read) {
				if root := trail.Root; needsBrowser(read) && read.Guarded == guarded && !followsFlag(root, read) && !reported[root] {
					reported[root] = true
					r.report(root, rule.Problem{Span: read.Site.Span(), Severity: severity, Message: fmt.Sprintf(message, root), Help: help})
				}
			})
		}
		first(sessionless, false, rule.Error, "%s will throw here: it does not require a session, so it gets no tab and no CDP client", "set requiresSession: true")
		tools := slices.DeleteFunc(sessionless, func(root *behavior.Root) bool { return !isKind(root, model.Tool) })
		first(tools, true, rule.Note, "%s will never find a tab or a session here, even when a browser is open: it does not require one", "set requiresSession: true, or drop this use")
		first(handlers(pass, model.Prompt, model.Resource), false, rule.Note, "%s will throw here when no browser is open", "test for the tab first")
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/session-argument",
	Severity:    rule.Warning,
	Platforms:   model.Weavetab,
	Summary:     "A method of `ctx.extension` is not given the session first",
	Explanation: "Every method of `ctx.extension` takes the CDP session as its first argument. Given the text or the options in its place, it shows nothing and reports nothing.",
	Bad:         toolWith(`handler: (args, ctx) => ctx.extension.showThought("Noted")`),
	Good:        toolWith(`handler: (args, ctx) => ctx.extension.showThought(ctx.session, "Noted")`),
	Needs:       needsFlow(),
	Check: func(pass *rule.Pass) {
		r := newReporter(pass)
		isData := func(s behavior.Shape) bool { return s.Kind == behavior.Text || s.Kind == behavior.Record && !s.Open }
		eachUse(rule.Get(pass, analyzers.Flow).Roots, func(trail *behavior.Trail, use *behavior.Use) {
			method, ok := strings.CutPrefix(use.Path, "ctx.extension.")
			if _, exists := host.ExtensionMethods[method]; ok && exists && always(argument(use, 0), isData) {
				r.report(trail.Root, rule.Problem{
					Span:    use.Site.Span(),
					Message: method + " will have no effect: its first argument must be the session",
					Help:    "pass the handler's session before the other arguments",
				})
			}
		})
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "runtime/needless-session",
	Severity:    rule.Note,
	Platforms:   model.Weavetab,
	Summary:     "A tool that takes no context still makes the host start a browser",
	Explanation: "Unless `requiresSession` is `false`, the host connects to a browser or launches one before each call, and fails the call if it cannot.",
	Bad:         toolWith(`handler: () => new Date().toISOString()`),
	Good:        toolWith(`requiresSession: false`, `handler: () => new Date().toISOString()`),
	Needs:       needsFlow(),
	Check: func(pass *rule.Pass) {
		for _, root := range handlers(pass, model.Tool) {
			fields := root.Definition.Fields
			isSet := fields.Get("requiresSession") != nil || len(typosIn(fields, []string{"requiresSession"})) > 0 // runtime/unknown-key has a typo
			if fields.HasKnownKeys() && !isSet && len(root.Parameters) < 2 && !root.Variadic {
				pass.Report(rule.Problem{
					Span:    root.Definition.Span,
					Message: fmt.Sprintf("%s does not take the session, and the host will start a browser for it all the same", root),
					Help:    "set requiresSession: false",
					Fixes:   declineSession(root.Definition),
				})
			}
		}
	},
})

// declineSession is the fix for an object that spells out both the tool's name and its handler. One in a
// factory may also make tools that need the session.
func declineSession(tool *model.Definition) []rule.Fix {
	name := tool.Span
	if !name.IsValid() {
		return nil
	}
	value := js.TokenAt(name)
	object := value.Opener()
	handler := tool.Fields.Member("handler").KeySpan
	if !object.Is("{") || value.Kind() != js.String || !value.Skip(-2).Starts("name", ":") || !handler.IsValid() || handler.File != name.File {
		return nil
	}
	for _, member := range object.Items() {
		if member.Span().Start == handler.Start || member.Is("async") && member.Next().Span().Start == handler.Start {
			return []rule.Fix{{Title: "set requiresSession: false", Edits: []source.Edit{member.PrependMember("requiresSession: false")}}}
		}
	}
	return nil
}
