package flow

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// maxExported bounds the records that are written out for one value, and maxExportDepth their nesting.
const (
	maxExported    = 64
	maxExportDepth = 4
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
	shape := behavior.Shape{Kind: exportedKinds[a.kind], Site: e.site(a.at)}
	shape.Doubtful, shape.Tools = a.doubtful, a.given.tools()
	switch a.kind {
	case opaqueKind:
		shape.Path = a.api.path
	case patternKind:
		shape.Path = "RegExp()"
	case booleanKind:
		shape.Known, shape.Truth = a.truth != maybe || a.wasTrue(), a.truth == truthy || a.wasTrue()
	case numberKind:
		shape.Known, shape.Number = a.precision == exact, a.number
	case textKind:
		for _, p := range a.parts {
			shape.Pieces = append(shape.Pieces, behavior.Piece{Constant: p.constant, Path: p.from, Argument: p.name})
		}
	case functionKind:
		in, f := e.interpreter, a.function
		shape.Code = func() string { return in.realm.Program.Bundle.Script.Text[syntax.Start(f.node):syntax.End(f.node)] }
		shape.Free = func() []behavior.Variable { return in.freeVariables(f) }
	case recordKind:
		e.record(&shape, e.content(a), depth)
	case liveKind:
		if shape.Path = behavior.Unknown; (a.at != nil || e.collection(a) != nil) && depth > 0 && e.left > 0 {
			e.record(&shape, e.properties(a), depth)
		}
	}
	return shape
}

func (e *exporter) record(shape *behavior.Shape, r *record, depth int) {
	shape.Kind, shape.Path, shape.Class = behavior.Record, "", r.class
	if r.isList {
		shape.Kind = behavior.List
	}
	if e.left--; depth == 0 || e.left < 0 {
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
		shape.Fields = append(shape.Fields, behavior.Field{Name: f.name, Key: e.site(f.key), Value: e.value(f.value, depth-1)})
	}
	if r.isList {
		shape.Items = e.value(join(joinAll(r.items[:min(len(r.items), maxItems)]), r.rest), depth-1)
	}
}

func (in *interpreter) signatureOf(f *function) (names []behavior.Variable, variadic bool) {
	if f == nil || len(f.bound) > 0 || in.layoutOf(f.node).parameters == nil {
		return nil, true
	}
	l := in.layoutOf(f.node)
	_, usesArguments := l.slots[argumentsName]
	for _, parameter := range l.parameters.List {
		names = append(names, behavior.Variable{Name: syntax.LastName(parameter.Target), Site: in.site(parameter.Target)})
	}
	return names, usesArguments || l.parameters.Rest != nil
}

func (in *interpreter) freeVariables(f *function) (free []behavior.Variable) {
	declared := map[string]bool{}
	var used []*ast.Identifier
	syntax.Inspect(f.node, func(node ast.Node) bool {
		declarations(node, func(name *ast.Identifier) { declared[name.Name.String()] = true })
		if literal, ok := node.(*ast.FunctionLiteral); ok && literal.Name != nil {
			declared[literal.Name.Name.String()] = true
		}
		if name, ok := node.(*ast.Identifier); ok {
			used = append(used, name)
		}
		return true
	})
	for _, identifier := range used {
		name := identifier.Name.String()
		outermost, _, isLocal := f.scope.resolve(name)
		_, isCaptured := in.captured(outermost.live)[name]
		if !declared[name] && (isLocal || isCaptured || in.realm.Program.IsTopLevel(name)) {
			free = append(free, behavior.Variable{Name: name, Site: in.site(identifier)})
		}
	}
	return free
}
