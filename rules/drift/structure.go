package drift

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const misleads = ", so a reviewer is misled"

var _ = rule.Declare(rule.Rule{
	ID:        "drift/schema",
	Severity:  finding.Warning,
	Platforms: model.Weavetab,
	Summary:   "The manifest and the code give different parameters",
	Explanation: "Names, types, required parameters and enums are compared to any depth, whatever their order or spelling. " +
		"The manifest may leave out a bound or a default, but not state a wrong one. What the SDK's own build would write is always accepted.",
	Bad:   withManifest(`"tools": [` + echoEntry(echoDescription, "number") + `]`),
	Good:  withManifest(`"tools": [` + echoEntry(echoDescription, "string") + `]`),
	Needs: rule.Needs(compared),
	Check: func(pass *rule.Pass) {
		for _, p := range rule.Get(pass, compared) {
			for i, d := range slices.DeleteFunc(slices.Clone(p.differences), difference.isWording) {
				subject := fmt.Sprintf("parameter %q of %s", d.field, p.definition)
				if d.field == "" {
					subject = "the schema of " + p.definition.String()
				}
				problem := rule.Problem{Span: d.manifest, Message: subject + " " + d.says + misleads, Help: "make the manifest say what the code does", Related: inCode(d.code, p.definition)}
				if i == 0 {
					problem.Fixes = fix("copy the schema from the code", p.copySchema())
				}
				pass.Report(problem)
			}
		}
	},
})

// compareSchemas compares each schema that the entry states, and gives a repeated difference once.
func (p pair) compareSchemas() []difference {
	definition := p.definition
	if definition.Fields.HidesKeys() {
		return nil
	}
	if definition.Kind != model.Tool && definition.Schema != nil && definition.Schema.Kind == schema.JSON && definition.Schema.Value.Get("properties") == nil {
		return nil // arguments or flags in a notation of their own
	}
	var found []difference
	seen := map[[2]string]bool{}
	for _, member := range schemas(p.entry) {
		for _, d := range differences(asSchema(member.Value), definition) {
			if key := [2]string{d.field, d.keyword}; !seen[key] {
				seen[key], found = true, append(found, d)
			}
		}
	}
	return found
}

// asSchema turns MCP's list of prompt arguments into the object schema that it means.
func asSchema(stated *jsontree.Value) *jsontree.Value {
	if stated.Kind != jsontree.Array {
		return stated
	}
	properties, required := jsontree.NewObject(), jsontree.NewArray()
	for _, argument := range stated.Items {
		name := argument.Get("name")
		property := (&jsontree.Value{Kind: jsontree.Object, Span: argument.Span}).Set("description", argument.Get("description"))
		properties.Members = append(properties.Members, jsontree.Member{Key: name.Str(), KeySpan: name.Where().Or(argument.Span), Value: property})
		if argument.Get("required").IsTrue() {
			required.Items = append(required.Items, name)
		}
	}
	return (&jsontree.Value{Kind: jsontree.Object, Span: stated.Span}).Set("properties", properties).Set("required", required)
}

// copySchema rewrites a tool's schema under whichever keys the manifest uses.
func (p pair) copySchema() []source.Edit {
	written := forManifest(p.definition)
	if p.definition.Kind != model.Tool || written == nil {
		return nil
	}
	var edits []source.Edit
	for _, member := range schemas(p.entry) {
		edits = append(edits, manifest.Replace(member.Value, inOrderOf(member.Value, written))...)
	}
	return edits
}

// inOrderOf returns a value with its keys in the order that they have in another, and new ones last.
func inOrderOf(old, value *jsontree.Value) *jsontree.Value {
	if old.Type() != jsontree.Object || value.Type() != jsontree.Object {
		return value
	}
	ordered, wanted := jsontree.NewObject(), byKey(value)
	for _, member := range slices.Concat(old.Entries(), value.Entries()) {
		if kept, ok := wanted[member.Key]; ok {
			ordered.Members = append(ordered.Members, jsontree.Member{Key: member.Key, Value: inOrderOf(member.Value, kept.Value)})
			delete(wanted, member.Key)
		}
	}
	return ordered
}

var _ = rule.Declare(rule.Rule{
	ID:          "drift/attribute",
	Severity:    finding.Warning,
	Platforms:   model.Weavetab,
	Summary:     "The manifest and the code give a different address, media type or need for a session",
	Explanation: "The host uses only what the code says, so the manifest's `uri`, `uriTemplate`, `mimeType` or `requiresSession` misleads its reader.",
	Bad:         withManifest(`"tools": [{"name": "note_echo", "description": "` + echoDescription + `", "requiresSession": true}]`),
	Good:        withManifest(`"tools": [{"name": "note_echo", "description": "` + echoDescription + `", "requiresSession": false}]`),
	Needs:       rule.Needs(compared),
	Check: func(pass *rule.Pass) {
		for _, p := range rule.Get(pass, compared) {
			for _, key := range []string{"uri", "uriTemplate", "mimeType", "requiresSession"} {
				stated, actual := p.entry.Get(key), p.definition.Fields.Get(key)
				switch key {
				case "requiresSession":
					actual = cmp.Or(actual, jsontree.NewBool(p.definition.Kind == model.Tool))
				case "uri", "uriTemplate":
					actual = mount.Address(p.definition)
				}
				if stated == nil || actual == nil || actual.HasUnknown() || p.definition.Fields.HidesKeys() || jsontree.Equal(stated, actual) {
					continue
				}
				pass.Report(rule.Problem{
					Span:    stated.Span,
					Message: fmt.Sprintf("%s has %s %s in the manifest, and %s in the code", p.definition, key, stated.JSON(), actual.JSON()) + misleads,
					Help:    "make the manifest say what the code does",
					Related: inCode(actual.Span, p.definition),
					Fixes:   fix("copy the value from the code", manifest.Replace(stated, actual)),
				})
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "drift/wording",
	Severity:    finding.Note,
	Platforms:   model.Weavetab,
	Summary:     "The manifest and the code describe something in different words",
	Explanation: "Agents read the descriptions in the code, and reviewers those in the manifest.",
	Bad:         withManifest(`"tools": [` + echoEntry("Echoes a note.", "string") + `]`),
	Good:        withManifest(`"tools": [` + echoEntry(echoDescription, "string") + `]`),
	Needs:       rule.Needs(compared),
	Check: func(pass *rule.Pass) {
		for _, p := range rule.Get(pass, compared) {
			problem := rule.Problem{Help: "copy the code's words into the manifest", Related: inCode(p.definition.Description.Where(), p.definition)}
			var fields []string
			var edits []source.Edit
			stated, actual := p.entry.Get("description"), p.definition.Description
			reworded := isReworded(stated, actual)
			if reworded {
				problem.Span, edits = stated.Span, manifest.Replace(stated, actual)
			}
			for _, d := range p.differences {
				if d.isWording() && d.field != "" {
					fields, problem.Span = append(fields, d.field), problem.Span.Or(d.manifest)
					// Two parameters may share one definition, and so one text.
					if !slices.ContainsFunc(edits, func(edit source.Edit) bool { return edit.Span == d.manifest }) {
						edits = append(edits, d.reword...)
					}
				}
			}
			subject := p.definition.String()
			switch {
			case len(fields) > 0 && reworded:
				subject += ", and its " + prose.Quoted(fields) + ","
			case len(fields) > 0:
				subject = prose.Quoted(fields) + " of " + subject
			case !reworded:
				continue
			}
			problem.Message = fmt.Sprintf("the manifest describes %s in other words than the code, so a reviewer and the agent read different texts", subject)
			problem.Fixes = fix("copy the wording from the code", edits)
			pass.Report(problem)
		}
	},
})
