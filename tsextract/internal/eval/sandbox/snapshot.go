package sandbox

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
)

// Past these limits, which also end a cycle, the rest of a value is unknown.
const (
	maxSnapshotDepth = 100
	maxSnapshotNodes = 200_000
)

// Endless is the Text of such a rest.
const Endless = "a value that is cyclic, too deep or too large"

// Snapshot copies a value out of the sandbox, with the place of each part. Undefined gives nil. An
// instance of a class, such as a Zod schema, is unknown unless it is the value itself.
//
// The Text of an unknown node says what it came from, where that is known.
func (r *Realm) Snapshot(value goja.Value) *jsontree.Value { return r.SnapshotAt(value, nil) }

// SnapshotAt is Snapshot for a value that a known expression gave, such as an argument.
func (r *Realm) SnapshotAt(value goja.Value, written ast.Expression) *jsontree.Value {
	s := snapshotter{Realm: r}
	return s.take(value, written, source.Span{})
}

// Sent is Snapshot for the result of a trial, which has no unknown parts and is about to be written as JSON.
func (r *Realm) Sent(value goja.Value) *jsontree.Value {
	s := snapshotter{Realm: r, isSent: true}
	return s.take(value, nil, source.Span{})
}

// Field is Snapshot for one property, which may be inherited.
func (r *Realm) Field(object *goja.Object, key string) jsontree.Member {
	s := snapshotter{Realm: r, open: []*goja.Object{nil}}
	return s.member(object, key, r.Program.Span(r.Literal(object)))
}

type snapshotter struct {
	*Realm
	open   []*goja.Object
	nodes  int
	isSent bool
}

func (s *snapshotter) member(object *goja.Object, key string, around source.Span) jsontree.Member {
	value := s.Get(object, key)
	if goja.IsUndefined(value) && s.writtenIn(s.Literal(object))[key].Value == nil {
		return jsontree.Member{Key: key}
	}
	origin := s.OriginOf(object, key, value)
	member := jsontree.Member{Key: key, Value: s.take(value, origin.Value, around)}
	member.KeySpan = s.Program.Span(origin.Key).Or(member.Value.Where())
	return member
}

func (s *snapshotter) take(value goja.Value, written ast.Expression, around source.Span) *jsontree.Value {
	if value == nil || goja.IsUndefined(value) && !s.lacksSetting(written) {
		return nil
	}
	node := &jsontree.Value{Kind: jsontree.Unknown, Span: s.spanOf(value, written).Or(around)}
	unknown := s.AsUnknown(value)
	if goja.IsString(value) {
		unknown = s.UnknownIn(value.String())
	}
	switch object := s.Object(value); {
	case unknown != nil:
		s.Blame(unknown)
		node.Text = unknown.Path
	case object != nil && (written != nil || len(s.open) > 1 || s.isSent) && AsPromise(object) != nil:
		node.Text = jsontree.Promise
	case goja.IsBigInt(value):
		node.Text = jsontree.BigInt
	case object != nil:
		s.takeObject(node, object)
	case goja.IsUndefined(value), goja.IsString(value) && strings.Contains(value.String(), "undefined") && s.lacksSetting(written) && s.Program.OnlyLiteral(value.String()) == nil:
		node.Text = "a setting"
	case goja.IsNull(value):
		node.Kind = jsontree.Null
	case goja.IsString(value):
		node.Kind, node.Text = jsontree.String, value.String()
	case s.isSent && (goja.IsNaN(value) || goja.IsInfinity(value)):
		node.Text = jsontree.NotFinite
	case goja.IsNumber(value) && !goja.IsNaN(value): // arithmetic on an unknown value gives NaN
		node.Kind, node.Number = jsontree.Number, value.ToFloat()
	default:
		if b, ok := value.Export().(bool); ok {
			node.Kind, node.Bool = jsontree.Bool, b
		}
	}
	if s.Object(value) == nil {
		node.Provenance = s.provenanceOf(value, written)
	}
	return node
}

// lacksSetting reports whether an expression that gave undefined did so for want of a setting.
func (s *snapshotter) lacksSetting(written ast.Expression) bool {
	return written != nil && s.Influence().Reaches(written) || s.isSent && s.mayBeSupplied(written)
}

func (s *snapshotter) takeObject(node *jsontree.Value, object *goja.Object) {
	if IsFunction(object) {
		node.Kind = jsontree.Function
		return
	}
	items, isArray := s.Items(object)
	s.nodes += 1 + len(items)
	if !isArray && s.isOpaque(object) {
		node.Text = s.nativeClass(object)
		return
	}
	if len(s.open) > maxSnapshotDepth || s.nodes > maxSnapshotNodes || slices.Contains(s.open, object) {
		node.Text = Endless
		return
	}
	s.open = append(s.open, object)
	defer func() { s.open = s.open[:len(s.open)-1] }()
	if isArray {
		node.Kind = jsontree.Array
		for i, item := range items {
			taken := s.take(item, s.OriginOf(object, strconv.Itoa(i), item).Value, node.Span)
			if taken == nil {
				taken = &jsontree.Value{Kind: jsontree.Null, Span: node.Span}
			}
			node.Items = append(node.Items, taken)
		}
		return
	}
	node.Kind = jsontree.Object
	if s.nativeClass(object) == jsontree.URL { // the real one has no keys of its own
		return
	}
	for _, key := range s.Keys(object) {
		if member := s.member(object, key, node.Span); member.Value != nil {
			if s.HasUnknownText(key) {
				member.Key, member.Value = jsontree.UnknownKey, s.take(s.VM.ToValue(key), nil, member.Value.Span)
			}
			node.Members = append(node.Members, member)
		}
	}
}

// isOpaque reports whether an object is other than its own keys. JSON takes those of any instance.
func (s *snapshotter) isOpaque(object *goja.Object) bool {
	if s.isSent {
		toJSON := s.Get(object, "toJSON")
		return s.nativeClass(object) != "" || IsFunction(toJSON) && !s.IsUnknown(toJSON)
	}
	return len(s.open) > 0 && !s.IsPlain(object)
}

// IsPlain reports whether an object is a mere record, and no instance of a class.
func (r *Realm) IsPlain(object *goja.Object) (plain bool) {
	r.Try(func() {
		prototype := object.Prototype()
		plain = prototype == nil || prototype == r.objectPrototype
	})
	return plain
}

// Influence returns the code that may depend on the settings read so far.
func (r *Realm) Influence() *program.Influence {
	if r.influence == nil || r.influenceOf != len(r.Settings) {
		r.influence, r.influenceOf = r.Program.InfluenceOf(r.Settings), len(r.Settings)
	}
	return r.influence
}

// nativeClass returns the mark of an object that JSON changes, or "".
func (r *Realm) nativeClass(object *goja.Object) string {
	switch object.ExportType() {
	case reflect.TypeFor[time.Time]():
		return jsontree.Date
	case reflect.TypeFor[[]byte]():
		return jsontree.Buffer
	case reflect.TypeFor[[][2]any]():
		return jsontree.Map
	case reflect.TypeFor[[]any](): // an array has been taken apart already
		return jsontree.Set
	}
	if url := r.loaded["node:url"]; url != nil && object.Prototype() == r.Get(r.Get(url, "URL"), "prototype") {
		return jsontree.URL
	}
	return ""
}
