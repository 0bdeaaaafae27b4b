package reach

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/lead"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/record"
)

// The places where a tool may have its name.
var (
	nameKeys = []string{"name", "toolName", "id", tableKey, "method", "title", "key"}
	// usualNameKeys are those that need no registered tool to vouch for them.
	usualNameKeys = nameKeys[:4]
)

// tableKey stands for the key under which another object holds the tool.
const tableKey = ""

// A convention is how a shape that was registered came by its name.
type convention struct {
	family
	kind            model.Kind
	nameKey, prefix string
	// isUnclear says that the name is none that the shape holds.
	isUnclear bool
}

// A recogniser looks through the shapes of one run.
type recogniser struct {
	*Tour
	byName, byDescription map[string]*model.Definition
	hasTools              bool
	holders               map[*goja.Object]holder
}

// Recognise returns the tools that the run has made and that are not among the known definitions, and the
// places of those whose names it cannot tell. Where tools are known, a value counts only if it resembles
// one of them, or has the protocol's own keys.
func (t *Tour) Recognise(known []*model.Definition) (found []*model.Definition, unnamed []source.Span) {
	r := &recogniser{Tour: t, byName: map[string]*model.Definition{}, byDescription: map[string]*model.Definition{}}
	for _, d := range slices.Concat(t.Code.Definitions, known) {
		r.note(d)
		r.hasTools = r.hasTools || d.Kind == model.Tool && d.Name.Str() != ""
	}
	// With nothing to register them, such values are for some other use: an LLM's functions, say.
	if !r.hasTools && len(t.Code.Servers) == 0 && !slices.ContainsFunc(t.leads.Sites, func(site *lead.Site) bool { return site.Direct }) {
		return nil, nil
	}
	conventions, unclaimed := r.sortShapes()
	var nameless []shape
	for _, s := range unclaimed {
		name, isTool := r.nameBy(conventions, s)
		switch twin := r.byName[name.Str()]; {
		case !isTool || slices.ContainsFunc(r.Makers[s.made], r.leads.IsDead):
		case name == nil && r.isAtSite(s): // the call that it is written in has the name, and is a lead of its own
		case name == nil:
			nameless = append(nameless, s)
		case twin == nil:
			found = append(found, r.define(s, name))
			r.note(found[len(found)-1])
		case twin.Inferred && twin.Description.HasUnknown() && r.textAt(s, "description") != "":
			twin.Description = r.Field(s.parts, "description").Value
		}
	}
	for _, s := range nameless {
		if description := r.textAt(s, "description"); description != "" && r.byDescription[description] == nil {
			unnamed = append(unnamed, r.Field(s.parts, "description").Value.Where().Or(r.placeOf(s)))
		}
	}
	return found, slices.Compact(unnamed)
}

func (r *recogniser) isAtSite(s shape) bool {
	return slices.ContainsFunc(r.leads.Shapes, func(written *lead.Shape) bool { return written.AtSite && written.Literal == r.Literal(s.made) })
}

func (r *recogniser) note(d *model.Definition) {
	if name := d.Name.Str(); name != "" {
		r.byName[name], r.byDescription[d.Description.Str()] = d, d
		delete(r.byDescription, "")
	}
}

// sortShapes parts the shapes that are known definitions, which show the conventions, from the others.
func (r *recogniser) sortShapes() (conventions []convention, unclaimed []shape) {
	for _, made := range r.candidates {
		s, ok := r.shapeOf(made)
		if !ok {
			continue
		}
		if c, isClaimed := r.conventionOf(s); !isClaimed {
			unclaimed = append(unclaimed, s)
		} else if c.kind != "" && !slices.Contains(conventions, c) {
			conventions = append(conventions, c)
		}
	}
	// One tool is often made twice: as a description, and again with its handler.
	slices.SortStableFunc(unclaimed, func(a, b shape) int { return cmp.Compare(min(len(b.handlerKey), 1), min(len(a.handlerKey), 1)) })
	return conventions, unclaimed
}

// textAt returns the text that a shape has under a key, or "".
func (r *recogniser) textAt(s shape, key string) string {
	if key == tableKey {
		return r.holderOf(s.owner).key
	}
	value := r.Get(s.parts, key)
	if !goja.IsString(value) || r.HasUnknownText(value.String()) {
		return ""
	}
	return value.String()
}

// conventionOf reports whether a shape is one of the known definitions.
func (r *recogniser) conventionOf(s shape) (convention, bool) {
	description := r.textAt(s, "description")
	described := r.byDescription[description]
	for _, key := range nameKeys {
		text := r.textAt(s, key)
		if d := r.byName[text]; d != nil {
			// A prompt's template may share a tool's name, and shows no convention then.
			if served := d.Description.Str(); served != "" && !strings.Contains(served, description) && !strings.Contains(description, served) {
				return convention{}, true
			}
			return convention{family: s.family, kind: d.Kind, nameKey: key}, true
		}
		if described != nil && text != "" && strings.HasSuffix(described.Name.Str(), text) {
			return convention{family: s.family, kind: described.Kind, nameKey: key, prefix: strings.TrimSuffix(described.Name.Str(), text)}, true
		}
	}
	if described != nil {
		return convention{family: s.family, kind: described.Kind, isUnclear: true}, true
	}
	return convention{}, false
}

// nameBy reports whether a shape seems to be a tool, and returns the name that it would be registered under,
// or nil. What is handed to an absent library is that library's affair, once the package has other tools.
func (r *recogniser) nameBy(conventions []convention, s shape) (name *jsontree.Value, isTool bool) {
	if r.hasTools && r.WasHanded(s.made) {
		return nil, false
	}
	hasKin := false
	for _, c := range conventions {
		if !c.includes(s.family) {
			continue
		}
		hasKin, isTool = true, isTool || c.kind == model.Tool
		if c.kind == model.Tool && !c.isUnclear && r.textAt(s, c.nameKey) != "" {
			return r.nameAt(s, c.nameKey, c.prefix), true
		}
	}
	if hasKin {
		return nil, isTool
	}
	if s.schemaKey != "inputSchema" && (r.hasTools || (s.schemaKey == "" || s.handlerKey == "") && !r.liesAmongTools(s)) {
		return nil, false
	}
	for _, key := range usualNameKeys {
		text := r.textAt(s, key)
		isField := key == tableKey && slices.Contains(innerKeys, text)
		if text != "" && !isField && !strings.ContainsFunc(text, unicode.IsSpace) && (!r.hasTools || key == nameKeys[0]) {
			return r.nameAt(s, key, ""), true
		}
	}
	return nil, false
}

func (r *recogniser) nameAt(s shape, key, prefix string) *jsontree.Value {
	name := &jsontree.Value{Kind: jsontree.String, Text: prefix + r.textAt(s, key)}
	if key == tableKey {
		held := r.holderOf(s.owner)
		name.Span, _ = r.Property(held.object, held.key)
	} else {
		name.Span = r.Field(s.parts, key).Value.Where()
	}
	return name
}

// placeOf returns where a shape was written or, for an instance, constructed.
func (r *recogniser) placeOf(s shape) source.Span {
	if trail := r.Makers[s.made]; len(trail) > 0 {
		return r.SpanAt(trail[0])
	}
	if class := r.FunctionOf(r.Get(s.made, "constructor")); class != nil {
		return r.SpanAt(syntax.Start(class.Node))
	}
	return source.Span{}
}

func (r *recogniser) liesAmongTools(s shape) bool {
	file := r.placeOf(s).File
	return file != nil && strings.Contains(strings.ToLower(file.Path), "tool")
}

func (r *recogniser) define(s shape, name *jsontree.Value) *model.Definition {
	d := r.Read(record.Form{Kind: model.Tool, SchemaKeys: []string{s.schemaKey}}, s.parts)
	d.Name, d.Handler, d.Passing = name, r.Function(r.Get(s.owner, s.handlerKey), s.owner), model.AsUnknown
	r.Infer(d)
	d.Span = d.Span.Or(r.placeOf(s))
	d.Registration = d.Span
	if r.Complete != nil {
		r.Complete(d)
	}
	if d.Handler == nil {
		d.Handler = r.Unreached()
	}
	return d
}

// Unreached returns the handler of a tool for which none was found.
func (t *Tour) Unreached() *model.Function {
	return t.Function(t.Unknown("code that was not reached"), nil)
}
