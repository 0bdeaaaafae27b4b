package behavior

import (
	"slices"
	"sync"
)

// Walk calls visit once for each body that the roots reach, with the first way that leads to it.
func Walk(roots []*Root, visit func(*Trail, *Body)) {
	// A few roots are not worth remembering, and the walks of each by itself could take the square of the memory.
	if len(roots) == 0 || roots[0].walks == nil || 2*len(roots) <= roots[0].walks.roots {
		Follow(roots, anyCall, visit)
		return
	}
	for _, step := range roots[0].walks.of(roots) {
		visit(step.trail, step.body)
	}
}

// Reaches reports whether a test holds for one of the bodies that a root reaches.
func (r *Root) Reaches(test func(*Body) bool) (found bool) {
	Walk([]*Root{r}, func(_ *Trail, body *Body) { found = found || test(body) })
	return found
}

func anyCall(*Call) bool { return true }

// Follow is Walk along only those calls that pass a test.
func Follow(roots []*Root, follow func(*Call) bool, visit func(*Trail, *Body)) {
	seen := map[*Body]bool{}
	for _, root := range roots {
		walk(&Trail{Root: root}, root.Body, seen, follow, visit)
	}
}

func walk(trail *Trail, body *Body, seen map[*Body]bool, follow func(*Call) bool, visit func(*Trail, *Body)) {
	if seen[body] {
		return
	}
	seen[body] = true
	visit(trail, body)
	for _, call := range body.Calls {
		if !seen[call.Body] && follow(call) {
			walk(trail.through(call), call.Body, seen, follow, visit)
		}
	}
}

// Seal says that no root or body will change any more. Dozens of rules walk from nearly all the roots,
// and they can then share one traversal.
func (a *Analysis) Seal() {
	shared := &walks{roots: len(a.Roots)}
	for _, root := range a.Roots {
		root.walks = shared
	}
}

// walks remembers those made in one analysis. It is safe for concurrent use.
type walks struct {
	roots int // how many the analysis has

	mu   sync.Mutex
	made []recordedWalk
}

type recordedWalk struct {
	from  []*Root
	steps []step
}

type step struct {
	trail *Trail
	body  *Body
}

func (w *walks) of(roots []*Root) (steps []step) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, made := range w.made {
		if slices.Equal(made.from, roots) {
			return made.steps
		}
	}
	Follow(roots, anyCall, func(trail *Trail, body *Body) { steps = append(steps, step{trail, body}) })
	w.made = append(w.made, recordedWalk{slices.Clone(roots), steps})
	return steps
}
