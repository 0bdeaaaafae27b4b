package zod

import (
	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// A Refinement is the author's function behind refine, superRefine or check.
type Refinement struct {
	// Function is nil when an inlined Zod keeps it out of reach.
	Function goja.Value
	// Answers says that it returns whether the value is good. Otherwise it adds issues: to the context
	// that is its second argument or, with TakesPayload, to the {value, issues} that is its first.
	Answers, TakesPayload bool
}

// RefinementOf returns the function of a check whose kind is schema.Refinement.
func RefinementOf(check schema.Check) Refinement {
	l := liveCheckOf(check)
	return Refinement{Function: l.operand, Answers: l.style == byResult, TakesPayload: l.style == byPayload}
}

// TransformOf returns the function of a transform, a preprocess or a codec, or nil.
func TransformOf(n *schema.Node) goja.Value {
	if l, ok := n.Live.(*live); ok {
		return l.effect
	}
	return nil
}

// IsNamespace reports whether an object is the stand-in's z.
func IsNamespace(realm *sandbox.Realm, object *goja.Object) bool {
	m, isUsed := realm.Zod.(*model)
	if isUsed {
		for _, namespace := range m.namespaces {
			if namespace == object {
				return true
			}
		}
	}
	return false
}

// isZ is IsNamespace for what any form of import gives: that of import * inherits from it.
func (m *model) isZ(value goja.Value) bool {
	object := m.realm.Object(value)
	return object != nil && (IsNamespace(m.realm, object) || !m.realm.IsUnknown(object) && IsNamespace(m.realm, object.Prototype()))
}
