package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/unknown-key",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A key of a plugin, a server or a definition is one that nothing reads",
	Explanation: "The SDK's types allow any key, so a misspelt one compiles and is then ignored. The rule reports a key only when it resembles one that is absent, or is another framework's word for it. " +
		"A tool's `title`, `annotations` and `outputSchema`, which the host drops, get a note. " +
		"On an MCP server it also reports a key in the wrong place, such as a hint outside `annotations`, and one that only the other version of the SDK reads.",
	Bad:   listing(`[{ name: "note_list", description: "Lists the notes.", requireSession: false, handler: async () => "" }]`),
	Good:  listing(`[{ name: "note_list", description: "Lists the notes.", requiresSession: false, handler: async () => "" }]`),
	Needs: rule.Needs(analyzers.Code, analyzers.Protocol),
	Check: func(pass *rule.Pass) {
		for _, v := range rule.Get(pass, analyzers.Protocol) {
			if v.Effect == protocol.Ignored {
				pass.ReportOnce(v.Span, rule.Problem{Span: v.Span, Message: fmt.Sprintf("%s the key %s, which no client will get", v.Subject, v.Found), Help: v.Help})
			}
		}
		code := rule.Get(pass, analyzers.Code)
		report := func(typos []typo, severity rule.Severity) {
			for _, s := range typos {
				pass.Report(rule.Problem{
					Span:     s.KeySpan.Or(s.Value.Where()),
					Severity: severity,
					Message:  fmt.Sprintf("the host will ignore %q: it reads %q", s.Key, s.meant),
					Help:     fmt.Sprintf("rename it to %q", s.meant),
				})
			}
		}
		if plugin := code.Plugin; plugin != nil && mount.IsObject(plugin) {
			severity := rule.Warning
			if !mount.Offers(plugin) {
				severity = rule.Error // the host drops the whole plugin
			}
			report(misspeltKeys(plugin), severity)
		}
		for _, d := range code.Definitions {
			if d.Platform == model.MCP && mount.HasRegistry(d) {
				reportStrayFields(pass, d)
			}
			surface := host.FindSurface(d.Kind)
			if d.Platform != model.Weavetab || surface == nil {
				continue
			}
			// A missing name, handler or description has a finding of its own.
			report(slices.DeleteFunc(typosIn(d.Fields, surface.Keys), func(s typo) bool {
				return s.meant == "name" || s.meant == surface.Handler || isSchemaKey(s.meant) && d.Schema != nil ||
					s.meant == "description" && (d.Kind == model.Tool || d.Kind == model.Command)
			}), rule.Warning)
			noteDropped(pass, d)
		}
	},
})

// reportStrayFields looks for a parameter beside the schema that it belongs in: { description, limit: z.number() }.
func reportStrayFields(pass *rule.Pass, d *model.Definition) {
	for _, member := range d.Fields.Entries() {
		if slices.Contains(optionKeys, member.Key) || isSchemaKey(member.Key) || !member.KeySpan.IsValid() {
			continue
		}
		if colon := js.TokenAt(member.KeySpan).Next(); colon.Starts(":", "z", ".") && colon.Skip(3).Is("string", "number", "boolean", "enum", "array") {
			pass.ReportOnce(member.KeySpan, rule.Problem{
				Span:    member.KeySpan,
				Message: fmt.Sprintf("%s has the field %q among its options, where the MCP SDK will ignore it", d, member.Key),
				Help:    "move it into the schema that it belongs to",
			})
		}
	}
}

var optionKeys = []string{"title", "description", "outputSchema", "annotations", "_meta"}

// A typo is a member whose key was meant to be another.
type typo struct {
	jsontree.Member
	meant string
}

// schemaKeys are the words that Weavetab and other frameworks have for a definition's schema.
var schemaKeys = []string{"schema", "arguments", "parameters", "inputSchema", "input_schema", "argsSchema", "params"}

func isSchemaKey(key string) bool { return slices.Contains(schemaKeys, key) }

func typosIn(object *jsontree.Value, known []string) []typo {
	var typos []typo
	for _, member := range object.Entries() {
		if slices.Contains(known, member.Key) {
			continue
		}
		meant := suggest.Nearest(member.Key, known)
		if i := slices.IndexFunc(known, isSchemaKey); i >= 0 && isSchemaKey(member.Key) {
			meant = cmp.Or(meant, known[i])
		}
		if meant != "" && object.Get(meant) == nil && object.HasKnownKeys() {
			typos = append(typos, typo{member, meant})
		}
	}
	return typos
}

// misspeltKeys leaves out a look-alike whose value would not do for the key that it resembles, such
// as a "prompt" that is a string.
func misspeltKeys(plugin *model.Plugin) []typo {
	var hookNames []string
	for _, hook := range host.Hooks {
		hookNames = append(hookNames, hook.Name)
	}
	typos := slices.Concat(typosIn(plugin.Fields, slices.Concat(host.PluginKeys, hookNames)), typosIn(plugin.Fields.Get("hooks"), hookNames))
	return slices.DeleteFunc(typos, func(s typo) bool {
		isList := slices.ContainsFunc(host.Surfaces, func(surface host.Surface) bool { return surface.List == s.meant })
		return isList && s.Value.Type() != jsontree.Array || strings.HasPrefix(s.meant, "on") && s.Value.Type() != jsontree.Function
	})
}

func noteDropped(pass *rule.Pass, d *model.Definition) {
	for _, key := range []string{"title", "annotations", "outputSchema"} {
		if member := d.Fields.Member(key); d.Kind == model.Tool && member.Value != nil {
			pass.Report(rule.Problem{
				Span:     member.KeySpan.Or(d.Span),
				Severity: rule.Note,
				Message:  fmt.Sprintf("the host will drop %q: clients get only a tool's name, description and input schema", key),
				Help:     "say what an agent must know in the description",
			})
		}
	}
}
