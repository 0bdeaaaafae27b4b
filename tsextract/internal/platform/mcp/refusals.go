package mcp

import (
	"fmt"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// A refusal is a model.Refusal together with the Server that it is about, which is nil for one about the package.
type refusal struct {
	model.Refusal
	protocol *goja.Object
}

// refuseCall takes note of the call in progress, as the glue's Refusal describes it.
func (l *loader) refuseCall(protocol *goja.Object, described goja.Value) {
	r := model.Refusal{
		Kind: model.RefusalKind(l.Get(described, "kind").String()), Span: l.Callee(),
		Message: l.Readable(l.Get(described, "message").String()), Help: l.Get(described, "help").String(),
		Unsure: l.Get(described, "unsure").ToBoolean() || l.Get(described, "racy").ToBoolean() && l.UsedUnknown(),
	}
	if l.isRevisiting && r.Kind != model.Shared && r.Kind != model.Throws {
		return // it was noted when the first such server was made
	}
	// A request fails whether or not its error is caught.
	if (r.Kind == model.Misuse || r.Kind == model.Undeclared) && l.Program.MaySurvive(l.Trail()) {
		r.Unsure = true
		if lost := l.Get(described, "lost"); lost.ToBoolean() {
			r.Message += fmt.Sprintf("; the error is caught, so its %s are missing", lost)
		}
	}
	r.Unsure = r.Unsure || l.Get(described, "serving").ToBoolean() && l.Program.SwallowsRejections()
	l.refuse(protocol, r)
}

// refuse keeps the first of the refusals that have one place or one message, since they have one cause.
func (l *loader) refuse(protocol *goja.Object, r model.Refusal) {
	r.Unsure = r.Unsure || l.Speculative || len(l.Program.Forced) > 0
	if !slices.ContainsFunc(l.refusals, func(other refusal) bool {
		return other.protocol == protocol && (other.Message == r.Message || other.Span == r.Span && r.Span != source.Span{})
	}) {
		l.refusals = append(l.refusals, refusal{r, protocol})
	}
}

// takeRefusals returns those about a server or about the package that no server has been given yet.
func (l *loader) takeRefusals(s *server) []model.Refusal {
	var taken []model.Refusal
	l.refusals = slices.DeleteFunc(l.refusals, func(r refusal) bool {
		isTaken := r.protocol == s.protocol || r.protocol == nil
		if isTaken {
			r.Span = r.Span.Or(s.span)
			taken = append(taken, r.Refusal)
		}
		return isTaken
	})
	return taken
}

// noteThrow keeps the failure of a list's handler, unless something that a real run has may be to blame. It
// outlasts the gap, which inference may close.
func (l *loader) noteThrow(s *server, list listing, failure *sandbox.Failure) {
	isOfLanguage := slices.Contains([]string{"TypeError", "ReferenceError", "SyntaxError"}, l.Text(failure.Error, "name"))
	// The code's own error may ask for a setting, which one of Zod's does not.
	isSure := failure.Error != nil && !isOfLanguage && failure.Span.IsValid() && !l.IsPartial() && (len(l.Settings) == 0 || !l.IsMeant(failure.Error))
	if failure.Cause == model.LoadFailure || isSure || l.SureSlip(failure.Error) != nil {
		l.refuse(s.protocol, model.Refusal{
			Kind: model.Throws, Span: failure.Span, Unsure: true,
			Message: fmt.Sprintf("the handler of %s fails: %s", list.method, failure.Message), Help: "correct it: until then no client gets the list",
		})
	}
}
