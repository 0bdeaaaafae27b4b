package trial

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
)

// confirm returns the failures that recur in a second run, from which the sandbox's own faults are kept. Sound code
// never pays for that run. In it:
//
//   - the calls that were cut short are left out, since they may have stored half of something;
//   - if a value was missing, each variable and argument that the code has looked for is given;
//   - all that waits for an event or a timer has happened first, since it may set what a handler needs;
//   - what Node has built in and the sandbox lacks is a doubt.
func (c *client) confirm(first *sandbox.Realm, trials []trial) (failures []model.FailedCall) {
	for len(trials) > 0 && trials[len(trials)-1].failure == nil {
		trials = trials[:len(trials)-1]
	}
	if len(trials) == 0 || c.isLate != nil && c.isLate() {
		return nil
	}
	second, definitions := first.Restart(slices.ContainsFunc(trials, func(t trial) bool { return t.lacksValue })) // a made-up setting may hide another failure
	second.RunWaiting(maxCallSteps)
	node.DoubtLacking(second)
	second.DoubtMisses()

	twins := map[identity]*model.Definition{}
	for _, d := range definitions {
		twins[identify(d)] = d
	}
	c.steps = 0
	for _, t := range trials {
		twin := twins[identify(t.Definition)]
		if twin == nil {
			continue
		}
		q := t.request
		q.Definition, q.input, q.output = twin, twin.Converter.Input(twin.Schema), twin.ServedOutput()
		again, _ := c.try(q)
		isReported := slices.ContainsFunc(failures, func(failure model.FailedCall) bool { return failure.Definition == t.Definition })
		if t.failure != nil && again.failure != nil && again.failure.Span == t.failure.Span && !isReported {
			failures = append(failures, *t.failure)
		}
	}
	return failures
}

// An identity tells a definition in both runs.
type identity struct {
	kind model.Kind
	name string
	at   source.Span
}

func identify(d *model.Definition) identity { return identity{d.Kind, d.Name.Str(), d.Span} }
