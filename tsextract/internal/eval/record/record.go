// Package record collects the definitions of one run, in the same way for every platform.
package record

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

// A Recorder is one run, with what it has defined so far.
type Recorder struct {
	*node.Process
	Code model.Code
	// Trails holds, for each definition, the offsets of the code that led to it.
	Trails map[*model.Definition][]int
	// Given holds the offsets of code without which nothing is served, such as the creation of a server.
	// A test around that is no condition of any one definition.
	Given []int
	// Withdrawn are the definitions that the code registered and then removed.
	Withdrawn []*model.Definition
	// Speculative says that the run has left the path of a real start: it has passed over a failure, or
	// called a function with made-up arguments.
	Speculative bool
	// RegistersNothing, if set, accepts the unknown functions that Guard need not report.
	RegistersNothing func(callee *sandbox.Unknown) bool

	platform model.Platform
}

// New returns a recorder for a process in which no code has run yet.
func New(process *node.Process, platform model.Platform) *Recorder {
	return &Recorder{Process: process, Trails: map[*model.Definition][]int{}, platform: platform}
}

// A Form says under which keys one kind of definition object keeps its parts. Of alternatives, the
// first that is set counts.
type Form struct {
	Kind         model.Kind
	SchemaKeys   []string
	HandlerKey   string
	CallbackKeys []string
}

// inheritable are the other keys that hosts read, and that a class instance may have only as getters.
var inheritable = []string{"uri", "uriTemplate", "requiresSession"}

// Read describes a definition object. The value may be anything at all.
func (r *Recorder) Read(form Form, value goja.Value) *model.Definition {
	definition := &model.Definition{Kind: form.Kind, Fields: r.Snapshot(value)}
	object := r.Object(value)
	if object == nil || r.IsUnknown(value) {
		if definition.Fields.Type() == jsontree.Unknown {
			definition.Name = definition.Fields
		}
		return definition
	}
	definition.Name, definition.Description = r.field(definition, object, "name"), r.field(definition, object, "description")
	for _, key := range inheritable {
		if definition.Fields.Type() == jsontree.Object && definition.Fields.Get(key) == nil {
			if inherited := r.Field(object, key); inherited.Value != nil {
				definition.Fields.Members = append(definition.Fields.Members, inherited)
			}
		}
	}
	definition.Handler = r.Function(r.Get(object, form.HandlerKey), object)
	for _, key := range form.SchemaKeys {
		if written := r.Get(object, key); written.ToBoolean() {
			_, at := r.Property(object, key)
			definition.Schema, definition.SchemaKey = zod.Read(r.Realm, written, at.Or(definition.Fields.Where())), key
			break
		}
	}
	for _, key := range form.CallbackKeys {
		if callback := r.Function(r.Get(object, key), object); callback != nil {
			if definition.Callbacks == nil {
				definition.Callbacks = map[string]*model.Function{}
			}
			definition.Callbacks[key] = callback
		}
	}
	if literal := r.Literal(object); literal != nil {
		r.Trails[definition] = []int{syntax.Start(literal)}
	}
	return definition
}

// field also finds what a class instance inherits, and what an unknown spread may hold.
func (r *Recorder) field(definition *model.Definition, object *goja.Object, key string) *jsontree.Value {
	if own := definition.Fields.Get(key); own != nil {
		return own
	}
	if inherited := r.Field(object, key).Value; inherited != nil {
		return inherited
	}
	return definition.Fields.Get(jsontree.UnknownKey)
}

// Argument copies an argument of the call in progress, with its place.
func (r *Recorder) Argument(call goja.FunctionCall, index int) *jsontree.Value {
	return r.SnapshotAt(call.Argument(index), r.Realm.Argument(index))
}

// Register adds a definition that the call in progress hands over.
func (r *Recorder) Register(definition *model.Definition, via string) {
	r.Trails[definition] = append(r.Trails[definition], r.Trail()...)
	r.Add(definition, via, r.Callee())
}

// Add adds a definition that was handed over at a given place.
func (r *Recorder) Add(definition *model.Definition, via string, at source.Span) {
	definition.Platform, definition.Via = r.platform, via
	definition.Span = definition.Name.Where().Or(definition.Fields.Where()).Or(at)
	definition.Registration = at.Or(definition.Span)
	r.Code.Definitions = append(r.Code.Definitions, definition)
	if definition.Name.Type() == jsontree.Unknown {
		r.Gap(definition.Span, "the name of this %s cannot be determined%s", definition.Kind, Because(definition.Name))
	}
}

// Infer marks a definition as one that no real start was seen to serve.
func (r *Recorder) Infer(definition *model.Definition) {
	definition.Platform, definition.Inferred, definition.Conditional = r.platform, true, true
	definition.Span = definition.Span.Or(definition.Name.Where()).Or(definition.Fields.Where())
}

// Withdraw removes the definitions that match, and reports whether there were any.
func (r *Recorder) Withdraw(matches func(*model.Definition) bool) bool {
	before := len(r.Withdrawn)
	r.Code.Definitions = slices.DeleteFunc(r.Code.Definitions, func(definition *model.Definition) bool {
		if !matches(definition) {
			return false
		}
		r.Withdrawn = append(r.Withdrawn, definition)
		return true
	})
	return len(r.Withdrawn) > before
}

// Gap notes that definitions may be missing.
func (r *Recorder) Gap(at source.Span, format string, arguments ...any) {
	r.Code.Gaps = append(r.Code.Gaps, model.Gap{Cause: model.Undetermined, Message: fmt.Sprintf(format, arguments...), Span: at})
}

// Guard makes a gap of it when an object through which definitions are registered is handed to an
// absent package, which may register anything.
func (r *Recorder) Guard(object *goja.Object, name string) {
	r.Watch(object, func(callee *sandbox.Unknown) {
		if callee.Module != "" && (r.RegistersNothing == nil || !r.RegistersNothing(callee)) {
			r.Blame(callee)
			r.Gap(r.Callee(), "%s is handed to %q, which is not available, so what that registers is not checked", name, callee.Module)
		}
	})
}

// Because words where an unknown value comes from, to end a sentence with.
func Because(unknown *jsontree.Value) string {
	if unknown.Text == "" {
		return ""
	}
	return ": it depends on " + unknown.Text
}
