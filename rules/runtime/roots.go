package runtime

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// isKind reports whether a root is the handler of a Weavetab definition of one of some kinds.
func isKind(root *behavior.Root, kinds ...model.Kind) bool {
	return root.Role == behavior.Handler && root.Definition.Platform == model.Weavetab && slices.Contains(kinds, root.Definition.Kind)
}

func handlers(pass *rule.Pass, kinds ...model.Kind) []*behavior.Root {
	return rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return isKind(root, kinds...) })
}

// eventOf returns "" for a root that is no hook.
func eventOf(root *behavior.Root) host.Event {
	if !isKind(root, model.Hook) {
		return ""
	}
	return host.FindHook(root.Definition.Name.Str()).Event
}

func hooks(pass *rule.Pass, event host.Event) []*behavior.Root {
	return rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return eventOf(root) == event })
}

// inHostProcess returns the roots that run while a Weavetab host serves, as a command does not.
func inHostProcess(pass *rule.Pass) []*behavior.Root {
	return rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
		return root.Definition == nil || root.Definition.Platform == model.Weavetab && root.Definition.Kind != model.Command
	})
}

// mayBeScript reports whether a use may be for when the module is run by itself, and not loaded.
func mayBeScript(root *behavior.Root, use *behavior.Use) bool {
	return root.Role == behavior.Module && use.Conditional
}

func eachUse(roots []*behavior.Root, visit func(*behavior.Trail, *behavior.Use)) {
	behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
		for _, use := range body.Uses {
			visit(trail, use)
		}
	})
}

func eachRead(roots []*behavior.Root, visit func(*behavior.Trail, *behavior.Read)) {
	behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
		for _, read := range body.Reads {
			visit(trail, read)
		}
	})
}

// assigned returns the paths that the package's code assigns to.
func assigned(pass *rule.Pass) map[behavior.Path]bool {
	paths := map[behavior.Path]bool{}
	behavior.Walk(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, body *behavior.Body) {
		for _, write := range body.Writes {
			paths[write.Of+"."+write.Name] = true
		}
	})
	return paths
}

// argument returns what the call may be given at a position.
func argument(use *behavior.Use, i int) behavior.Value {
	if i >= len(use.Arguments) {
		return nil
	}
	return use.Arguments[i]
}

// always reports whether there is a value, and a test holds whatever it is.
func always(value behavior.Value, test func(behavior.Shape) bool) bool {
	return len(value) > 0 && !slices.ContainsFunc(value, func(s behavior.Shape) bool { return !test(s) })
}

// needsFlow is what a rule needs to use a reporter, and more.
func needsFlow(more ...analyzers.Need) []analyzers.Need {
	return append(more, analyzers.Flow, analyzers.Own)
}

// A reporter reports each place once, however many handlers lead to it, and only in the package's
// own code.
type reporter struct {
	pass *rule.Pass
	seen map[source.Span]bool
}

func newReporter(pass *rule.Pass) reporter { return reporter{pass, map[source.Span]bool{}} }

// report relates the problem to the root that has it, which may be nil.
func (r reporter) report(root *behavior.Root, problem rule.Problem) {
	if r.seen[problem.Span] || !rule.Get(r.pass, analyzers.Own)(problem.Span) {
		return
	}
	r.seen[problem.Span] = true
	if root != nil && root.Definition != nil {
		problem.Related = append(problem.Related, rule.Related{Span: root.Definition.Span, Message: root.String() + " is defined here", IsSubject: true})
	}
	r.pass.Report(problem)
}
