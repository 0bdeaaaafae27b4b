package behavior_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

func TestSealingChangesNoWalk(t *testing.T) {
	type visit struct {
		root *behavior.Root
		call *behavior.Call
		body *behavior.Body
	}
	walk := func(roots []*behavior.Root) (visits []visit) {
		behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
			visits = append(visits, visit{trail.Root, trail.Call, body})
		})
		return visits
	}
	seeded.Check(t, func(t *rapid.T) {
		bodies, analysis := make([]*behavior.Body, 8), &behavior.Analysis{}
		for i := range bodies {
			bodies[i] = &behavior.Body{}
		}
		for _, body := range bodies {
			for _, callee := range rapid.SliceOfN(rapid.SampledFrom(bodies), 0, 2).Draw(t, "callees") {
				body.Calls = append(body.Calls, &behavior.Call{Body: callee})
			}
		}
		for _, body := range bodies[:4] {
			analysis.Roots = append(analysis.Roots, &behavior.Root{Body: body})
		}
		lists := rapid.SliceOfN(rapid.SliceOfN(rapid.SampledFrom(analysis.Roots), 0, 4), 3, 3).Draw(t, "roots")
		var want [][]visit
		for _, roots := range lists {
			want = append(want, walk(roots))
		}
		analysis.Seal()
		for i, roots := range slices.Concat(lists, lists) {
			if !slices.Equal(walk(roots), want[i%len(lists)]) {
				t.Fatalf("walk %d differs", i)
			}
		}
	})
}
