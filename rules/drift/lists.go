package drift

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A list is one of the manifest's lists of definitions, paired by name with the code's.
type list struct {
	kind    model.Kind
	key     string
	written *jsontree.Value
	// inCode holds, by name, the definition that takes effect.
	inCode map[string]*model.Definition
	names  []string // of inCode, in the order of registration
}

var listNeeds = rule.Needs(analyzers.Manifest, analyzers.Code, analyzers.Mounted)

// isPlugin is false when the entry exports nothing that a host loads, which other rules report.
func isPlugin(code *model.Code) bool {
	return code.Plugin != nil && (code.Plugin.Shape == model.PlainObject || code.Plugin.Shape == model.ClassInstance)
}

func lists(pass *analysis.Pass) []list {
	code, mounted := analyzers.Code.Of(pass), analyzers.Mounted.Of(pass)
	if !isPlugin(code) {
		return nil
	}
	var all []list
	for _, kind := range []model.Kind{model.Tool, model.Command, model.Prompt, model.Resource} {
		l := list{kind: kind, key: host.FindSurface(kind).List, inCode: map[string]*model.Definition{}}
		l.written = analyzers.Manifest.Of(pass).Get(l.key)
		for _, definition := range code.Of(kind) {
			name := definition.Name.Str()
			if name == "" || definition.Platform != model.Weavetab {
				continue
			}
			if l.inCode[name] == nil {
				l.names = append(l.names, name)
			}
			if l.inCode[name] == nil || mounted.Accepts(definition) && !definition.Conditional {
				l.inCode[name] = definition
			}
		}
		all = append(all, l)
	}
	return all
}

// A pair is one definition as the manifest and the code each give it.
type pair struct {
	entry       *jsontree.Value
	definition  *model.Definition
	differences []difference // between their schemas
}

// compared leaves out conditional definitions, which may take another form under another setting.
var compared = analyzers.Share("compared", "pair the manifest's entries with the code's", func(pass *analysis.Pass) []pair {
	var found []pair
	for _, l := range lists(pass) {
		for _, entry := range l.written.Elements() {
			if definition := l.inCode[entry.Get("name").Str()]; definition != nil && !definition.Conditional {
				p := pair{entry: entry, definition: definition}
				p.differences = p.compareSchemas()
				found = append(found, p)
			}
		}
	}
	return found
}, listNeeds...)

var schemaKeys = []string{"parameters", "inputSchema", "schema", "arguments"}

// schemas returns the members under which an entry states its schema. The SDK writes two.
func schemas(entry *jsontree.Value) []jsontree.Member {
	return slices.DeleteFunc(slices.Clone(entry.Entries()), func(member jsontree.Member) bool { return !slices.Contains(schemaKeys, member.Key) })
}

func inCode(span source.Span, definition *model.Definition) []rule.Related {
	return []rule.Related{{Span: span.Or(definition.Span), Message: "in the code"}}
}
