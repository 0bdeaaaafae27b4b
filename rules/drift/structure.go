package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const misleads = ", so a reviewer is misled"

var _ = rule.Declare(rule.Rule{
	ID:        "drift/schema",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The manifest and the code give different parameters",
	Explanation: "Names, types, required parameters and enums are compared to any depth, whatever their order or spelling. " +
		"The manifest may leave out a bound or a default, but not state a wrong one, nor hide an object's fields. What the SDK's own build would write is always accepted.",
	Bad:   withManifest(`"tools": [` + echoEntry(echoDescription, "number") + `]`),
	Good:  withManifest(`"tools": [` + echoEntry(echoDescription, "string") + `]`),
	Needs: rule.Needs(compared, analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, p := range rule.Get(pass, compared) {
			for _, d := range slices.DeleteFunc(slices.Clone(p.differences), difference.isWording) {
				subject := fmt.Sprintf("parameter %q of %s", d.field, p.definition)
				if d.field == "" {
					subject = "the schema of " + p.definition.String()
				}
				d.fix.Safe = d.fix.Safe && isSameForAll(pass)
				pass.Report(rule.Problem{
					Span: d.manifest, Message: subject + " " + d.says + misleads, Help: "make the manifest say what the code does",
					Related: inCode(d.code, p.definition), Fixes: []rule.Fix{d.fix},
				})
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
	seen := map[[2]string]int{} // indexes into found
	for _, member := range schemas(p.entry) {
		// What a reference leads to may describe other parameters too.
		isEditable := member.Value.Kind == jsontree.Object && !strings.Contains(member.Value.Span.Text(), `"$ref"`)
		for _, d := range differences(asSchema(member.Value), definition) {
			// A list of arguments has no notation of its own for the values that one allows.
			if member.Value.Kind == jsontree.Array && d.keyword == "enum" && d.isUnstated {
				continue
			}
			if !isEditable && (!d.isWording() || member.Value.Kind != jsontree.Array) {
				d.fix = rule.Fix{}
			}
			key := [2]string{d.field, d.keyword}
			if i, ok := seen[key]; ok {
				found[i].fix = both(found[i].fix, d.fix)
			} else {
				seen[key], found = len(found), append(found, d)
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
		property := &jsontree.Value{Kind: jsontree.Object, Span: argument.Span, Members: slices.Clone(argument.Entries())}
		property.Set("name", nil).Set("required", nil)
		properties.Members = append(properties.Members, jsontree.Member{Key: name.Str(), KeySpan: name.Where().Or(argument.Span), Value: property})
		if argument.Get("required").IsTrue() {
			required.Items = append(required.Items, name)
		}
	}
	return (&jsontree.Value{Kind: jsontree.Object, Span: stated.Span}).Set("properties", properties).Set("required", required)
}

var _ = rule.Declare(rule.Rule{
	ID:          "drift/attribute",
	Severity:    rule.Warning,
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
					Fixes:   []rule.Fix{{Title: "copy the value from the code", Edits: manifest.Replace(stated, actual), Kind: rule.Overwrite, Safe: true}},
				})
			}
		}
	},
})

var _ = rule.Declare(rule.Rule{
	ID:          "drift/wording",
	Severity:    rule.Note,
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
			var fix rule.Fix
			stated, actual := p.entry.Get("description"), p.definition.Description
			reworded := isReworded(stated, actual)
			if reworded {
				problem.Span, fix = stated.Span, reword(stated, actual)
			}
			for _, d := range p.differences {
				if d.isWording() && d.field != "" {
					fields, problem.Span = append(fields, d.field), problem.Span.Or(d.manifest)
					fix = both(fix, d.fix)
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
			problem.Fixes = []rule.Fix{fix}
			pass.Report(problem)
		}
	},
})
