package schema

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A Guarantee is what validation lets a caller put in one argument, before any refinement or transform
// sees it. The zero value allows anything.
type Guarantee struct {
	// Inert says that the caller cannot choose its text: it is a number, a boolean, a date or one of
	// a fixed set, holds nothing else, or is not declared and so never reaches the handler.
	Inert bool
	// Uncertain says that a type which is not known may restrict it further.
	Uncertain bool
	// IsString says that it is one string, and no list or object.
	IsString bool
	// Formats are the checks, of kind Format, that every accepted string passes.
	Formats []Check
}

// AnyKey is a last step of a path that asks about the keys of an object and not its values.
const AnyKey = "(key)"

// Enforces returns the guarantee for the argument at a path of keys. Arrays take no step in the
// path: their guarantee is that of their items.
func (s Served) Enforces(path ...string) Guarantee {
	if s.Checked == nil {
		return Guarantee{}
	}
	steps := maxSteps
	return guarantee(s.Checked, path, &steps)
}

// maxSteps ends the search in a recursive type, which is then taken to guarantee nothing.
const maxSteps = 1000

func guarantee(n *Node, path []string, steps *int) Guarantee {
	*steps--
	if *steps < 0 {
		return Guarantee{}
	}
	var g Guarantee
	switch n.Kind {
	case Number, Boolean, BigInt, Date, NaN, Null, Undefined, Void, Never, Literal, Enum, NativeEnum, Success:
		g.Inert = true
	case Undetermined:
		g.Uncertain = true
	case String:
		g.IsString, g.Inert = len(path) == 0, len(path) > 0 && path[0] == AnyKey
		g.Formats = slices.DeleteFunc(slices.Clone(n.Checks), func(check Check) bool { return check.Kind != Format })
	case Template:
		g.Formats = []Check{{Kind: Format, Name: "regex", Pattern: n.Value}}
	case Object:
		g = objectGuarantee(n, path, steps)
	case Record:
		switch {
		case len(path) == 0:
			g = either([]*Node{n.Key, n.Inner}, nil, steps)
			g.IsString = false
		case path[0] == AnyKey:
			g = guarantee(n.Key, nil, steps)
		default:
			g = guarantee(n.Inner, path[1:], steps)
		}
	case Union, Xor, Discriminated, Tuple:
		g = either(n.Children(), path, steps)
	case Intersection:
		// An object strips the keys that only the other side declares, so neither speaks for both.
		g = either(n.Members, path, steps)
	case Pipe, Codec:
		in, out := guarantee(n.Inner, path, steps), Guarantee{}
		if !n.Inner.hasTransform() && n.Kind == Pipe {
			out = guarantee(n.Out, path, steps)
		}
		g = Guarantee{Inert: in.Inert || out.Inert, Uncertain: in.Uncertain || out.Uncertain, Formats: slices.Concat(in.Formats, out.Formats)}
	case Preprocess: // what it holds sees the function's result
	default:
		if n.Inner != nil {
			g = guarantee(n.Inner, path, steps)
		}
	}
	if len(path) == 0 && (n.Kind == Array || n.Kind == Object || n.Kind == Tuple) {
		g.IsString = false
	}
	return g
}

// hasTransform reports whether parsing may change a value.
func (n *Node) hasTransform() (found bool) {
	n.Walk(func(inner *Node) {
		found = found || slices.Contains([]Kind{Transform, Transformed, Preprocess, Codec}, inner.Kind)
	})
	return found
}

func objectGuarantee(n *Node, path []string, steps *int) Guarantee {
	open := n.Extra == Passthrough || n.Rest != nil && n.Rest.Kind != Never
	if len(path) == 0 {
		if open {
			return Guarantee{}
		}
		return either(n.Children(), nil, steps)
	}
	for _, field := range n.Fields {
		if field.Name == path[0] {
			return guarantee(field.Node, path[1:], steps)
		}
	}
	if n.Rest != nil {
		return guarantee(n.Rest, path[1:], steps)
	}
	return Guarantee{Inert: !open}
}

// either returns what holds whichever of the types a value has.
func either(nodes []*Node, path []string, steps *int) Guarantee {
	all := Guarantee{Inert: true}
	for _, node := range nodes {
		g := guarantee(node, path, steps)
		switch {
		case g.Inert:
		case all.Inert:
			all = g
		default:
			all.Uncertain, all.IsString = all.Uncertain || g.Uncertain, all.IsString && g.IsString
			all.Formats = slices.DeleteFunc(all.Formats, func(a Check) bool {
				return !slices.ContainsFunc(g.Formats, func(b Check) bool {
					return a.Name == b.Name && a.Flags == b.Flags && jsontree.Equal(a.Pattern, b.Pattern) && jsontree.Equal(a.Value, b.Value)
				})
			})
		}
	}
	return all
}
