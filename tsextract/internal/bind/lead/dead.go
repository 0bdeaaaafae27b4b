package lead

import (
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// findDead marks the units that the top level does not refer to, directly or not. Only a module's own
// variables can be dead by themselves: anything may call a method or an unnamed function.
func (s *survey) findDead(registering []int) {
	children, referred := map[*unit][]*unit{}, map[*unit][]*unit{} // nil stands for the top level
	isWanted := map[*unit]bool{}
	for _, u := range s.units {
		u.isDead, children[u.parent] = true, append(children[u.parent], u)
		if u.parent == nil && s.isSample(u.start) {
			continue
		}
		if u.name.variable == nil || !u.name.variable.IsTopLevel() || u.parent.function() != nil || isCall(u) && holds(registering, u.extent) {
			isWanted[u] = true // the last case is "const server = start()"
			continue
		}
		for _, reference := range u.name.variable.References {
			from := s.unitAt(syntax.Start(reference.Node))
			referred[from] = append(referred[from], u)
		}
	}
	for pending := []*unit{nil}; len(pending) > 0; pending = pending[1:] {
		for _, u := range referred[pending[0]] {
			isWanted[u] = true
		}
		for _, units := range [][]*unit{referred[pending[0]], children[pending[0]]} {
			for _, u := range units {
				if u.isDead && isWanted[u] && (u.parent == nil || !u.parent.isDead) {
					u.isDead, pending = false, append(pending, u)
				}
			}
		}
	}
	for _, u := range s.units {
		if u.isDead && (u.parent == nil || !u.parent.isDead) {
			s.dead = append(s.dead, u.extent)
		}
	}
}

func isCall(u *unit) bool {
	switch u.name.variable.Init.(type) {
	case *ast.CallExpression, *ast.NewExpression:
		return true
	}
	return false
}
