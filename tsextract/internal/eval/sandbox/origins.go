package sandbox

import (
	"strconv"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// An Origin is the syntax that gave a property or an element its value. Either part may be nil.
type Origin struct{ Key, Value ast.Expression }

// maxTagged bounds the objects that are kept alive for the sake of their positions.
const maxTagged = 500_000

type origins struct {
	literals map[*goja.Object]ast.Expression
	// Instances holds the objects that each literal has made.
	Instances map[ast.Expression][]*goja.Object
	noted     map[slot]Origin
	written   map[ast.Expression]map[string]Origin
	// A tagged object waits in unsorted until some copy is looked for, and then in unindexed, under each
	// of its keys, until a copy with that key is. Most never get into copies.
	unsorted  []*goja.Object
	unindexed map[string][]*goja.Object
	copies    map[copied]Origin
}

type slot struct {
	object *goja.Object
	key    string
}

type copied struct {
	key   string
	value any // an object, or a primitive's text
}

func (r *Realm) tag(call goja.FunctionCall) goja.Value {
	if r.literals == nil {
		r.literals, r.Instances = map[*goja.Object]ast.Expression{}, map[ast.Expression][]*goja.Object{}
	}
	r.spend()
	literal, object := r.Program.Literals[call.Argument(0).ToInteger()], r.Object(call.Argument(1))
	if len(r.literals) < maxTagged {
		r.literals[object] = literal
		r.Instances[literal] = append(r.Instances[literal], object)
		r.unsorted = append(r.unsorted, object)
	}
	return object
}

// Literal returns the object or array literal in the package's own code that made a value, or nil.
func (r *Realm) Literal(value goja.Value) ast.Expression { return r.literals[r.Object(value)] }

// NoteOrigin records where a stand-in got the value that it has put in a property.
func (r *Realm) NoteOrigin(object *goja.Object, key string, origin Origin) {
	if r.noted == nil {
		r.noted = map[slot]Origin{}
	}
	r.noted[slot{object, key}] = origin
}

// Property returns where a property's key and value were written, as far as that can be told.
func (r *Realm) Property(object *goja.Object, key string) (keySpan, valueSpan source.Span) {
	value := r.Get(object, key)
	origin := r.OriginOf(object, key, value)
	return r.Program.Span(origin.Key), r.spanOf(value, origin.Value)
}

// OriginOf finds a property in the literal that made its object or, when it was copied there by a
// spread or Object.assign, in a literal that has the same value under that key.
func (r *Realm) OriginOf(object *goja.Object, key string, value goja.Value) Origin {
	if origin, ok := r.noted[slot{object, key}]; ok {
		return origin
	}
	if origin, ok := r.writtenIn(r.literals[object])[key]; ok || object.ClassName() == "Array" {
		return origin
	}
	r.indexCopies(key)
	return r.copies[copied{key, identity(value)}]
}

// writtenIn returns the properties or elements of a literal by key. Past a spread, an array's
// positions are not known.
func (r *Realm) writtenIn(literal ast.Expression) map[string]Origin {
	written, ok := r.written[literal]
	if ok || literal == nil {
		return written
	}
	written = map[string]Origin{}
	switch l := literal.(type) {
	case *ast.ObjectLiteral:
		for _, property := range l.Value {
			if name, key, value := syntax.Property(property); name != "" {
				written[name] = Origin{Key: key, Value: value}
			}
		}
	case *ast.ArrayLiteral:
		for i, element := range l.Value {
			if _, isSpread := element.(*ast.SpreadElement); isSpread {
				break
			}
			written[strconv.Itoa(i)] = Origin{Value: element}
		}
	}
	if r.written == nil {
		r.written = map[ast.Expression]map[string]Origin{}
	}
	r.written[literal] = written
	return written
}

// WrittenMembers returns the objects that an object literal holds under the keys which it spells out.
func (r *Realm) WrittenMembers(object *goja.Object) map[string]*goja.Object {
	var members map[string]*goja.Object
	for key, origin := range r.writtenIn(r.literals[object]) {
		if origin.Key == nil || syntax.IsFunction(origin.Value) { // reading an accessor would run it
			continue
		}
		if member := r.Object(r.Get(object, key)); member != nil {
			if members == nil {
				members = map[string]*goja.Object{}
			}
			members[key] = member
		}
	}
	return members
}

func (r *Realm) indexCopies(key string) {
	if r.copies == nil {
		r.copies, r.unindexed = map[copied]Origin{}, map[string][]*goja.Object{}
	}
	for _, object := range r.unsorted {
		if literal, ok := r.literals[object].(*ast.ObjectLiteral); ok {
			for _, property := range literal.Value {
				name, _, _ := syntax.Property(property)
				r.unindexed[name] = append(r.unindexed[name], object)
			}
		}
	}
	objects := r.unindexed[key]
	r.unsorted, r.unindexed[key] = nil, nil
	for _, object := range objects {
		origin := r.writtenIn(r.literals[object])[key]
		// A method is left out with the accessors, since reading one of those would run it.
		if _, isMethod := origin.Value.(*ast.FunctionLiteral); origin.Key != nil && !isMethod {
			r.copies[copied{key, identity(r.Get(object, key))}] = origin
		}
	}
}

func identity(value goja.Value) any {
	if object, ok := value.(*goja.Object); ok {
		return object
	}
	return value.String()
}

// spanOf returns the best place to show for a value that an expression, perhaps nil, gave. A string
// that came through a variable is shown where its text is, if only one literal has that text.
func (r *Realm) spanOf(value goja.Value, written ast.Expression) source.Span {
	if _, isLiteral := syntax.Text(written); !isLiteral && goja.IsString(value) {
		if literal := r.Program.OnlyLiteral(value.String()); literal != nil {
			return r.Program.Span(literal)
		}
	}
	if written == nil {
		written = r.Literal(value)
	}
	return r.Program.Span(written)
}
