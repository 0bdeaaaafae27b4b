package name

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const registerNoteList = `ctx.mcp.registerTool({ name: "note_list", description: "Lists the notes.", handler: async () => "" });`

var _ = rule.Declare(rule.Rule{
	ID:        "name/duplicate",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP | model.WebMCP | model.ToolList,
	Summary:   "Two definitions of one kind have the same name or URI",
	Explanation: "Only one of them is served. Weavetab keeps the last tool, and the first prompt or resource; the WebMCP kit's `registerTool` keeps the last. " +
		"It is an error where the second registration throws: on `McpServer`, in `initWebMCP` and in the browser's own API. " +
		"A Weavetab definition that is both in a static list and registered in `onLoad` counts twice. " +
		"A name that one of the manifest's lists repeats is reported too.",
	Bad:   registering(registerNoteList, `ctx.mcp.registerTool({ name: "note_list", description: "Counts the notes.", handler: async () => "" });`),
	Good:  registering(registerNoteList, `ctx.mcp.registerTool({ name: "note_count", description: "Counts the notes.", handler: async () => "" });`),
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Manifest),
	Check: func(pass *rule.Pass) {
		repeated := map[listing]bool{}
		for _, d := range rule.Get(pass, analyzers.Code).Definitions {
			first := rule.Get(pass, analyzers.Mounted).Rival(d)
			if first == nil {
				continue
			}
			repeated[listing{d.Kind, mount.Key(d)}] = true
			clash := mount.ClashOf(d)
			problem := rule.Problem{
				Span:    d.Span,
				Message: fmt.Sprintf("%s %q is defined twice, so %s", d.Kind, mount.Key(d), outcomes[clash]),
				Help:    "rename or remove one of them",
				Related: []rule.Related{{Span: first.Span, Message: "the first one is here"}},
			}
			if first.Span == d.Span && jsontree.Equal(first.Fields, d.Fields) {
				problem.Span, problem.Help = d.Registration.Or(d.Span), "register it once"
				problem.Message = fmt.Sprintf("%s %q is registered twice, so %s", d.Kind, mount.Key(d), outcomes[clash])
				problem.Related = []rule.Related{{Span: first.Registration, Message: "it is first registered here"}}
				if clash == mount.LastWins && first.Registration != d.Registration {
					problem.Severity = rule.Note // it replaces itself
				}
			}
			// One call may seem to run twice for want of a value that would have stopped it.
			if clash == mount.Throws && !first.Conditional && !d.Conditional && (d.Platform != model.MCP || first.Registration != d.Registration) {
				problem.Severity = rule.Error
			}
			pass.Report(problem)
		}
		checkManifestLists(pass, repeated)
	},
})

type listing struct {
	kind model.Kind
	key  string
}

// checkManifestLists passes over what the code repeats too, since the manifest is exported from that.
func checkManifestLists(pass *rule.Pass, inCode map[listing]bool) {
	for _, kind := range []model.Kind{model.Tool, model.Command, model.Prompt, model.Resource} {
		seen := map[string]source.Span{}
		for _, entry := range rule.Get(pass, analyzers.Manifest).Get(host.FindSurface(kind).List).Elements() {
			key := entry.Get("name")
			if kind == model.Resource {
				key = cmp.Or(entry.Get("uri"), key)
			}
			first, isRepeat := seen[key.Str()]
			switch {
			case key.Str() == "" || inCode[listing{kind, key.Str()}]:
			case !isRepeat:
				seen[key.Str()] = key.Span
			default:
				pass.Report(rule.Problem{
					Span:    key.Span,
					Message: fmt.Sprintf("the manifest lists %s %q twice, so a reviewer cannot tell which entry holds", kind, key.Str()),
					Help:    "rename or remove one of them",
					Related: []rule.Related{{Span: first, Message: "the first one is here"}},
				})
			}
		}
	}
}

var outcomes = map[mount.Clash]string{
	mount.LastWins:   "the second replaces the first",
	mount.FirstWins:  "the host will skip the second",
	mount.Throws:     "the second registration fails",
	mount.BothListed: "clients cannot tell the two apart",
}
