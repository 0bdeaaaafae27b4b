package flow

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// maxExported bounds the records that are written out for one value, and maxExportDepth their nesting.
const (
	maxExported    = 64
	maxExportDepth = 4
	// maxResultDepth reaches the text in a prompt's { messages: [{ content: { resource: { text } } }] }.
	maxResultDepth = 6
)

var exportedKinds = [...]behavior.Kind{
	opaqueKind: behavior.Opaque, undefinedKind: behavior.Undefined, nullKind: behavior.Null, booleanKind: behavior.Boolean,
	numberKind: behavior.Number, textKind: behavior.Text, patternKind: behavior.Opaque, recordKind: behavior.Record,
	functionKind: behavior.Function, liveKind: behavior.Opaque,
}

// An exporter turns values into the plain ones that rules read.
type exporter struct {
	*interpreter
	left int
}

func (in *interpreter) export(v value) behavior.Value {
	return (&exporter{in, maxExported}).value(v, maxExportDepth)
}

// exportResult is export for what a root returns or throws.
func (in *interpreter) exportResult(v value) behavior.Value {
	return (&exporter{in, 2 * maxExported}).value(v.settled().assuming(in.state.facts), maxResultDepth)
}

func (in *interpreter) exportAll(values []value) (exported []behavior.Value) {
	for _, v := range values {
		exported = append(exported, in.export(v))
	}
	return exported
}

func (e *exporter) value(v value, depth int) behavior.Value {
	shapes := make(behavior.Value, len(v))
	for i, a := range v {
		e.steps++
		shapes[i] = e.shape(a, depth)
	}
	return shapes
}

func (e *exporter) shape(a *atom, depth int) behavior.Shape {
	shape := behavior.Shape{Kind: exportedKinds[a.kind], Form: e.formOf(a), Site: e.site(a.at)}
	shape.Doubtful, shape.Caught, shape.Tools = a.isDoubtful, a.isCaught, a.given.orNone().tools
	switch a.kind {
	case opaqueKind:
		shape.Path = a.api.path
	case patternKind:
		shape.Path = "RegExp()"
	case booleanKind:
		shape.Known, shape.Truth = a.truth != maybe || a.byDefault == truthy, a.truth == truthy || a.byDefault == truthy
	case numberKind:
		shape.Known, shape.Number = a.precision == exact, a.number
	case textKind:
		for _, p := range a.parts {
			piece := behavior.Piece{Constant: p.constant, Path: p.from}
			if p.isTaint() {
				piece.Argument = p.taint.name
			}
			shape.Pieces = append(shape.Pieces, piece)
		}
	case functionKind:
		h, node := e.heap, a.function.node
		shape.Code = func() string { return h.program.Bundle.Script.Text[syntax.Start(node):syntax.End(node)] }
		shape.Free = func() []behavior.Variable { return h.freeVariables(node) }
	case recordKind:
		e.record(&shape, e.content(a), depth)
	case liveKind:
		shape.Path = behavior.Unknown
		if (a.at != nil || e.realm.Literal(a.live) != nil || e.collection(a) != nil) && depth > 0 && e.left > 0 {
			e.record(&shape, e.ownProperties(a), depth)
		}
	}
	return shape
}

func (e *exporter) record(shape *behavior.Shape, r *record, depth int) {
	shape.Kind, shape.Path, shape.Class, shape.Parsed = behavior.Record, "", r.class, r.isParsed
	if r.isList {
		shape.Kind = behavior.List
	}
	e.left--
	if depth == 0 || e.left < 0 {
		shape.Open = true
		return
	}
	shape.Open = r.prototype != nil || len(r.spread) > 0 || len(r.rest) > 0
	for _, copied := range r.spread {
		if copied.kind == opaqueKind {
			shape.Copies = append(shape.Copies, copied.api.path)
		}
	}
	for _, f := range r.fields {
		if f.isGetter {
			f.value = unknown
		}
		shape.Fields = append(shape.Fields, behavior.Field{Name: f.name, Key: e.site(f.key), Value: e.value(f.value, depth-1)})
	}
	if r.isList {
		shape.Items = e.value(join(joinAll(r.items[:min(len(r.items), maxItems)]), r.rest), depth-1)
		shape.MayBeEmpty = len(r.items) == 0
	}
}

func (in *interpreter) signatureOf(f *function) (names []behavior.Variable, variadic bool) {
	if f == nil || len(f.bound) > 0 {
		return nil, true
	}
	parameters, _ := partsOf(f.node)
	if parameters == nil {
		return nil, true
	}
	for _, parameter := range parameters.List {
		names = append(names, behavior.Variable{Name: in.symbols.NameOf(parameter.Target), Site: in.site(parameter.Target)})
	}
	return names, in.symbols.Function(f.node).Arguments != nil || parameters.Rest != nil
}

// freeVariables returns the uses, in a function, of variables that are declared outside it.
func (h *heap) freeVariables(function ast.Node) (free []behavior.Variable) {
	syntax.Inspect(function, func(node ast.Node) bool {
		v := h.symbols.Of(node)
		if v != nil && v.Declaration != nil && (syntax.Start(v.Declaration) < syntax.Start(function) || syntax.Start(v.Declaration) >= syntax.End(function)) {
			free = append(free, behavior.Variable{Name: h.symbols.OriginalName(v), Site: h.site(node)})
		}
		return true
	})
	return free
}
