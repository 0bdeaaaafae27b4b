package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "drift/unused-setting",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A setting is declared, and never read",
	Explanation: "The host writes each key of `defaultConfig` into the user's config.json, where changing it then does nothing. " +
		"The rule is silent when the code names the key anywhere else, or may use the settings as a whole: by a computed key, in a loop, as JSON, or through a dependency.",
	Bad:   withPlugin("", `defaultConfig: { limit: 20, marker: "-" },`+"\n  "+`onLoad: (ctx) => ctx.logger.info(ctx.config.marker)`),
	Good:  withPlugin("", `defaultConfig: { marker: "-" },`+"\n  "+`onLoad: (ctx) => ctx.logger.info(ctx.config.marker)`),
	Needs: rule.Needs(analyzers.Manifest, analyzers.Code, analyzers.Syntax, analyzers.Flow),
	Check: func(pass *rule.Pass) {
		code, syntax := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.Syntax)
		if !mount.IsPlugin(code.Plugin) || !code.Complete() {
			return
		}
		declared := cmp.Or(code.Plugin.Fields.Get("defaultConfig"), rule.Get(pass, analyzers.Manifest).Get("defaultConfig"))
		unread := slices.DeleteFunc(slices.Clone(declared.Entries()), func(setting jsontree.Member) bool {
			return !setting.KeySpan.IsValid() || slices.ContainsFunc(syntax.Files(), func(file *source.File) bool { return mayRead(file, setting) })
		})
		if len(unread) == 0 || usesAllSettings(code, rule.Get(pass, analyzers.Flow), syntax) {
			return
		}
		for _, setting := range unread {
			pass.Report(rule.Problem{
				Span:    setting.KeySpan,
				Message: fmt.Sprintf("nothing reads the setting %q, so a user who changes it sees no effect", setting.Key),
				Help:    "read it from ctx.config, or remove it",
			})
		}
	},
})

// mayRead reports whether a file names a setting, other than to give it a type or a default.
func mayRead(file *source.File, setting jsontree.Member) bool {
	for token := range js.Of(file).Containing(setting.Key, js.Name, js.String, js.Template) {
		value := token.Skip(2)
		isDefault := value.Kind() == js.Number || value.Kind() == js.String || value.Is("true", "false", "string", "number", "boolean")
		switch {
		case file == setting.KeySpan.File && token.Span().Start == setting.KeySpan.Start:
		case token.Kind() != js.Name: // a key in brackets, or a page script, and not a word of a description
			if token.Value() == setting.Key || strings.Contains(token.Text(), "."+setting.Key) {
				return true
			}
		case token.Text() != setting.Key:
		case token.IsMember(), !token.Next().Starts("?", ":") && (!token.Next().Is(":") || !isDefault):
			return true
		}
	}
	return false
}

// settingsName matches what code calls an object of settings.
var settingsName = lazy.Regexp(`(?i)(config|cfg|conf|settings?|options|opts|prefs|preferences)\b`)

// usesAllSettings reports whether a setting could be read without being named.
func usesAllSettings(code *model.Code, flow *behavior.Analysis, syntax *analyzers.SyntaxFacts) bool {
	const config = behavior.Context + ".config"
	found := !flow.Complete()
	behavior.Walk(flow.Roots, func(_ *behavior.Trail, body *behavior.Body) {
		found = found || slices.ContainsFunc(body.Reads, func(read *behavior.Read) bool { return read.Of == config && read.Name == behavior.Unknown }) ||
			slices.ContainsFunc(body.Escapes, func(escape *behavior.Escape) bool { return escape.What == config || escape.What == behavior.Context })
		for _, use := range body.Uses {
			found = found || slices.ContainsFunc(slices.Concat(use.Arguments...), func(s behavior.Shape) bool { return s.Path == config || slices.Contains(s.Copies, config) })
		}
	})
	// Flow analysis has no facts about the language's own functions, nor about a copy that onLoad made.
	aliases, isCopied := settingsAliases(syntax)
	holdsSettings := func(call model.Call) bool {
		return len(call.Arguments) > 0 && (settingsName().MatchString(call.Arguments[0].Span.Text()) ||
			slices.ContainsFunc(aliases, func(alias string) bool { return js.Spells(call.Arguments[0].Span, alias) }))
	}
	for _, name := range []string{"stringify", "entries", "keys", "values", "URLSearchParams"} {
		found = found || slices.ContainsFunc(syntax.Calls(name), holdsSettings)
	}
	return found || isCopied && slices.ContainsFunc(code.Imports, func(imported model.Import) bool {
		return imported.Target == "" && !capability.IsInert(imported.Specifier) && !strings.HasPrefix(imported.Specifier, "node:")
	})
}

// maxInitialiser is in tokens, and is enough for "{ ...defaults, ...(ctx as any).config".
const maxInitialiser = 16

// settingsAliases returns the variables that may be given the whole of ctx.config, and whether there is a copy of it.
func settingsAliases(syntax *analyzers.SyntaxFacts) (aliases []string, isCopied bool) {
	for _, file := range syntax.Files() {
		for config := range js.Of(file).Find("config") {
			for back := 1; back <= maxInitialiser && !config.Next().Is(".", "?.", "["); back++ {
				token := config.Skip(-back)
				isCopied = isCopied || token.Is("...", "assign", "structuredClone")
				if token.Is("=") && token.Previous().Kind() == js.Name {
					aliases = append(aliases, token.Previous().Text())
				}
				if token.Is("=", ";") {
					break
				}
			}
		}
	}
	return aliases, isCopied
}
