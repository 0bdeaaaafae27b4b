package name

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const toolAlphabet = `use 1 to 128 letters, digits, "_", "-" and "."`

var _ = rule.Declare(rule.Rule{
	ID:        "name/invalid",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP | model.WebMCP | model.ToolList,
	Summary:   "A definition has no name, or one that its host does not accept",
	Explanation: "Weavetab skips a prompt whose name does not match `^[a-z0-9][a-z0-9_-]{0,63}$`. " +
		"A tool's name should match `^[A-Za-z0-9._-]{1,128}$`: a browser rejects any other, while the MCP SDK only warns, so there this is a warning. " +
		"The MCP SDK throws on a name that every JavaScript object has, such as `constructor`.",
	Bad:   registering(`ctx.mcp.registerTool({ name: "list notes", description: "Lists the notes.", handler: async () => "" });`),
	Good:  registering(`ctx.mcp.registerTool({ name: "list_notes", description: "Lists the notes.", handler: async () => "" });`),
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted),
	Check: func(pass *rule.Pass) {
		mounted := rule.Get(pass, analyzers.Mounted)
		for _, d := range rule.Get(pass, analyzers.Code).Definitions {
			problem := rule.Problem{Span: d.Span}
			switch faults, name := mounted.Faults(d), d.Name.Str(); {
			case d.Platform == model.MCP && d.Name.Type() == jsontree.String && name == "":
				problem.Severity = rule.Warning
				problem.Message, problem.Help = fmt.Sprintf("%s has an empty name, so clients may refuse it", d), "give it a name"
			case faults&mount.Nameless != 0 && d.Platform == model.MCP && mount.HasRegistry(d) && d.Fields.Get("uri") == nil:
				problem.Severity = rule.Warning // the SDK files it under a key, which is always a string
				problem.Message, problem.Help = fmt.Sprintf("%s has no name, so it is listed under whatever its first argument turns into", d), "pass its name first, as a string"
			case faults&mount.Nameless != 0:
				problem.Message, problem.Help = fmt.Sprintf("%s has no name, so %s", d, withoutName(d)), `give it a "name" that is a string`
			case faults&mount.BadName != 0 && d.Kind == model.Prompt && d.Platform == model.Weavetab:
				problem.Message = fmt.Sprintf("the host will skip %s: its name is not valid", d)
				problem.Help = `use at most 64 lower-case letters, digits, "_" and "-", starting with a letter or digit`
			case faults&mount.BadName != 0 && mount.IsNative(d):
				problem.Message, problem.Help = fmt.Sprintf("the browser will reject %s: its name is not valid", d), toolAlphabet
			case faults&mount.BadName != 0:
				problem.Message = fmt.Sprintf("registering %s will throw: the MCP SDK mistakes it for a member of every object", d)
				problem.Help = "choose another name"
			case d.Kind == model.Tool && name != "" && !mount.IsToolName(name):
				problem.Severity = rule.Warning
				problem.Message, problem.Help = fmt.Sprintf("the name of %s is not valid in MCP, so clients may refuse it", d), toolAlphabet
			default:
				continue
			}
			pass.Report(problem)
		}
	},
})

func withoutName(d *model.Definition) string {
	switch {
	case d.Platform != model.Weavetab:
		return "it cannot be served"
	case d.Static && (d.Kind == model.Tool || d.Kind == model.Override):
		return "the host will fail to mount it"
	default:
		return "the host will skip it"
	}
}
