package program

import (
	"maps"
	"slices"

	"github.com/dop251/goja/ast"
)

// An Influence is the code that may depend on some reads, such as those of the environment.
type Influence struct {
	index   *index
	offsets []int // sorted
}

// InfluenceOf follows what was read at the given offsets through the names that it is stored in.
func (p *Program) InfluenceOf(reads map[int]bool) *Influence {
	if len(reads) == 0 {
		return &Influence{}
	}
	x := p.index()
	reached := maps.Clone(reads)
	seen := map[definition]bool{}
	for pending := slices.Collect(maps.Keys(reads)); len(pending) > 0; pending = pending[1:] {
		for _, name := range x.namesFor(pending[0]) {
			if seen[name] {
				continue
			}
			seen[name] = true
			for _, use := range x.usesOf(name) {
				if !reached[use] {
					reached[use] = true
					pending = append(pending, use)
				}
			}
		}
	}
	return &Influence{index: x, offsets: slices.Sorted(maps.Keys(reached))}
}

// Reaches reports whether an expression is influenced.
func (f *Influence) Reaches(expression ast.Node) bool {
	e := extentOf(expression)
	i, _ := slices.BinarySearch(f.offsets, e.start)
	return i < len(f.offsets) && e.holds(f.offsets[i])
}

// Decides reports whether an influenced test chooses whether the code on a trail of offsets runs. A test
// that is also around one of the given offsets does not count.
func (f *Influence) Decides(trail, given []int) bool {
	if f.index == nil {
		return false
	}
	var granted []*Guard
	for _, offset := range given {
		granted = append(granted, f.index.guards.around(offset)...)
	}
	return slices.ContainsFunc(trail, func(offset int) bool {
		return slices.ContainsFunc(f.index.guards.around(offset), func(guard *Guard) bool {
			return !guard.isFatal && !slices.Contains(granted, guard) && f.Reaches(*guard.test)
		})
	})
}
