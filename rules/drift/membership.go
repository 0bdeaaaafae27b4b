package drift

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "drift/not-in-code",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The manifest lists something that the code never registers",
	Explanation: "The manifest's tools, commands, prompts and resources register nothing; they tell reviewers and users what " +
		"to expect. A command that is only there is even advertised to the agent, and then not found.",
	Bad: withManifest(`"tools": [` + echoEntry(echoDescription, "string") + `,
 {"name": "note_archive", "description": "Archives the notes."}]`),
	Good:  withManifest(`"tools": [` + echoEntry(echoDescription, "string") + `]`),
	Needs: listNeeds,
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		if !code.Complete() {
			return
		}
		for _, l := range lists(pass.Pass) {
			renamed := l.renamed(code)
			for i, entry := range l.strays(code) {
				name := entry.Get("name").Str()
				problem := rule.Problem{
					Span:    entry.Get("name").Span,
					Message: fmt.Sprintf("the manifest lists %s %q, but the code never registers it, so no one can use it", l.kind, name),
					Help:    "register it, or remove it from the manifest",
				}
				meant := renamed[name]
				if meant != "" {
					problem.Message = fmt.Sprintf("the manifest lists %s %q where the code registers %q", l.kind, name, meant) + misleads
					problem.Help, problem.Related = fmt.Sprintf("write %q", meant), inCode(source.Span{}, l.inCode[meant])
				}
				if meant != "" && l.isSame(entry, meant) {
					problem.Fixes = []rule.Fix{{
						Title: fmt.Sprintf("correct the name to %q", meant), Edits: manifest.Replace(entry.Get("name"), l.inCode[meant].Name),
						Safe: isTypo(name, meant) && !l.describesAnother(entry, meant),
					}}
				} else if l.kind == model.Tool {
					// The tool may yet be registered by code that loading does not run.
					problem.Fixes = []rule.Fix{{Title: "remove the tool from the manifest", Edits: manifest.RemoveAt(l.written, i)}}
				}
				pass.Report(problem)
			}
		}
	},
})

// strays yields, with their indexes, the entries for which the code has nothing.
func (l list) strays(code *model.Code) iter.Seq2[int, *jsontree.Value] {
	overridden := map[string]bool{}
	for _, override := range code.Of(model.Override) {
		overridden[override.Name.Str()] = l.kind == model.Tool
	}
	return func(yield func(int, *jsontree.Value) bool) {
		for i, entry := range l.written.Elements() {
			if name := entry.Get("name").Str(); name != "" && l.inCode[name] == nil && !overridden[name] && !yield(i, entry) {
				return
			}
		}
	}
}

// isSame reports whether an entry is surely that of a definition with another name. Such an entry is
// renamed, since replacing it would lose whatever else its author wrote there.
func (l list) isSame(entry *jsontree.Value, name string) bool {
	description := entry.Get("description").Str()
	return description != "" && description == l.inCode[name].Description.Str() || isTypo(entry.Get("name").Str(), name)
}

// describesAnother reports whether an entry has a related name and a wording of its own. "note_formats" may
// then be a tool that is gone or still to come, and no typo for "note_format".
func (l list) describesAnother(entry *jsontree.Value, name string) bool {
	written, description := entry.Get("name").Str(), strings.TrimSuffix(entry.Get("description").Str(), ".")
	isRelated := strings.HasPrefix(written, name) || strings.HasPrefix(name, written)
	return isRelated && !strings.HasPrefix(l.inCode[name].Description.Str(), description)
}

// renamed maps the names of stray entries to those that the code seems to have for them.
func (l list) renamed(code *model.Code) map[string]string {
	if !code.Complete() {
		return nil
	}
	found, unlisted := map[string]string{}, l.unlisted()
	unlisted = unlisted[:min(len(unlisted), maxCandidates)]
	for _, entry := range l.strays(code) {
		name := entry.Get("name").Str()
		same := slices.DeleteFunc(slices.Clone(unlisted), func(other string) bool { return !l.isSame(entry, other) })
		meant := suggest.Nearest(name, unlisted)
		if len(same) == 1 {
			meant = same[0]
		}
		if meant != "" && found[name] == "" {
			found[name], unlisted = meant, slices.DeleteFunc(unlisted, func(other string) bool { return other == meant })
		}
	}
	return found
}

// maxCandidates keeps the search for a near name from growing with the square of the list.
const maxCandidates = 50

// unlisted returns the names that the code always registers and the manifest lacks.
func (l list) unlisted() []string {
	listed := map[string]bool{}
	for _, entry := range l.written.Elements() {
		listed[entry.Get("name").Str()] = true
	}
	return slices.DeleteFunc(slices.Clone(l.names), func(name string) bool { return listed[name] || l.inCode[name].Conditional })
}

var _ = rule.Declare(rule.Rule{
	ID:        "drift/not-in-manifest",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The code registers something that the manifest's list leaves out",
	Explanation: "A list that names some of a plugin's tools, commands, prompts or resources is read as naming all of them. A " +
		"manifest with no such list, or an empty one, claims nothing and is not reported; nor is what exists only under a setting.",
	Bad:   withPlugin(`"tools": [{"name": "note_add", "description": "Handles notes."}]`, `tools: [tool("note_add"), tool("note_list")]`),
	Good:  withPlugin(`"tools": []`, `tools: [tool("note_add"), tool("note_list")]`),
	Needs: listNeeds,
	Check: func(pass *rule.Pass) {
		for _, l := range lists(pass.Pass) {
			if len(l.written.Elements()) == 0 {
				continue
			}
			// drift/not-in-code has those that are listed under another name.
			renamed := slices.Collect(maps.Values(l.renamed(rule.Get(pass, analyzers.Code))))
			unlisted := slices.DeleteFunc(l.unlisted(), func(name string) bool { return slices.Contains(renamed, name) })
			for i, name := range unlisted {
				problem := rule.Problem{
					Span:    l.inCode[name].Span,
					Message: fmt.Sprintf("%s is missing from the manifest's %q, so a reviewer will not see it", l.inCode[name], l.key),
					Help:    "add it to the manifest",
					Related: []rule.Related{{Span: rule.Get(pass, analyzers.Manifest).Root.Member(l.key).KeySpan, Message: "the others are listed"}},
				}
				if i == 0 && l.kind == model.Tool {
					problem.Fixes = []rule.Fix{{Title: "add the missing tools to the manifest", Edits: l.appendAll(unlisted), Safe: isSameForAll(pass)}}
				}
				pass.Report(problem)
			}
		}
	},
})

// appendAll adds the tools that the code spells out, with their schemas under the keys that the list uses.
func (l list) appendAll(names []string) []source.Edit {
	keys := schemas(l.written.Items[0])
	var entries []*jsontree.Value
	for _, name := range names {
		definition := l.inCode[name]
		written := forManifest(definition)
		if written == nil && len(keys) > 0 || !definition.Name.IsStated() || !definition.Description.IsStated() {
			continue
		}
		entry := jsontree.NewObject().Set("name", jsontree.NewString(name)).Set("description", jsontree.NewString(definition.Description.Str()))
		for _, key := range keys {
			entry.Set(key.Key, written)
		}
		entries = append(entries, entry)
	}
	return manifest.Append(l.written, entries...)
}

var _ = rule.Declare(rule.Rule{
	ID:        "drift/lost-on-export",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "Regenerating the manifest would drop entries",
	Explanation: "`weavetab build` and `weavetab manifest` replace each of the manifest's lists with the plugin's static one, " +
		"and never run `onLoad`. When only some definitions of a kind are static, the others vanish from the manifest. It is " +
		"a note when no script of the package runs those commands.",
	Bad: withPlugin(`"tools": [{"name": "note_add", "description": "Handles notes."}, {"name": "note_list", "description": "Handles notes."}]`,
		`tools: [tool("note_add")],
  onLoad: (ctx) => ctx.mcp.registerTool(tool("note_list"))`),
	Good: withPlugin(`"tools": [{"name": "note_add", "description": "Handles notes."}, {"name": "note_list", "description": "Handles notes."}]`,
		`tools: [tool("note_add"), tool("note_list")]`),
	Needs: append(rule.Needs(analyzers.ExportScript), listNeeds...),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		for _, l := range lists(pass.Pass) {
			static := map[string]bool{}
			for _, definition := range code.Of(l.kind) {
				if definition.Static {
					static[definition.Name.Str()] = true
				}
			}
			var lost []string
			for _, entry := range l.written.Elements() {
				if name := entry.Get("name").Str(); l.inCode[name] != nil && !static[name] {
					lost = append(lost, name)
				}
			}
			if len(static) == 0 || len(lost) == 0 || !code.Complete() {
				continue
			}
			problem := rule.Problem{
				Span:    code.Plugin.Fields.Member(l.key).KeySpan.Or(l.inCode[lost[0]].Span),
				Message: fmt.Sprintf("`weavetab build` would drop %s from the manifest: the static %q hold only part of what is registered", prose.Quoted(lost), l.key),
				Help:    "list all of them on the plugin object, or none",
			}
			if rule.Get(pass, analyzers.ExportScript) == nil {
				problem.Severity = rule.Note
			}
			pass.Report(problem)
		}
	},
})
