package trial

import (
	"fmt"
	"net/url"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

// judge looks at the outcome of a request. An error that the code throws on purpose is no failure: the
// sample may well be a request that makes no sense.
func judge(r *sandbox.Realm, q request, outcome sandbox.Outcome) trial {
	t := trial{request: q}
	var told string // what the client gets to read
	if outcome.Threw {
		told = r.Get(outcome.Value, "message").String()
	} else {
		t.result = r.Sent(outcome.Value)
		for _, block := range t.result.Get("content").Elements() {
			told += block.Get("text").Str()
		}
	}
	hasFailed := outcome.Threw || t.result.Get("isError").Truthy()
	failure := model.FailedCall{Definition: q.Definition, Request: q.sent}
	slip := slipIn(r, outcome, told, hasFailed)
	if slip != nil {
		failure.Kind, failure.Span, failure.Found, t.lacksValue = model.Slipped, slip.Span, slip.Message, slip.LacksValue
	} else if hasFailed && q.isDisownedBy(told+" "+r.Get(outcome.Value, "code").String()) {
		failure.Kind, failure.Span, failure.Found = model.Disowned, q.Span, fmt.Sprintf("%.100s", r.Readable(told))
		t.lacksValue = true
	} else if refused := protocol.Having(t.violations(r, outcome), protocol.Refused); len(refused) > 0 {
		failure.Kind, failure.Span, failure.Part = model.Refused, t.result.Where(), refused[0].Site.Span()
		failure.Found, failure.Help = refused[0].Found, refused[0].Help
		t.lacksValue = !t.result.Get(refused[0].Path...).Truthy() || t.result.Get(refused[0].Path...).Native() == jsontree.NotFinite
	} else {
		return t
	}
	// What is missing may be an entry that the sandbox could not fill, unless it is what the request has left out.
	if (t.lacksValue || slip != nil && slip.LacksMember) && (r.HasPartialData || outcome.ReadSetting) && !q.isBare {
		return trial{request: q, result: t.result, isExcused: true}
	}
	t.failure = &failure
	return t
}

// slipIn returns the first slip that costs the client its answer. Code may also count on an error, and go on:
// try { return a.b.c } catch (error) { return null }.
func slipIn(r *sandbox.Realm, outcome sandbox.Outcome, told string, hasFailed bool) *model.Thrown {
	for _, thrown := range outcome.Raised {
		isLast := thrown.SameAs(outcome.Raised[len(outcome.Raised)-1])
		if slip := r.Slip(thrown); slip != nil && (hasFailed && isLast || isSame(thrown, outcome.Unhandled) || strings.Contains(told, r.Get(thrown, "message").String())) {
			return slip
		}
	}
	return nil
}

func isSame(a, b goja.Value) bool { return b != nil && a.SameAs(b) }

var (
	noSuchName     = lazy.Regexp(`(?i)(unknown|no such|unsupported) (tool|prompt)|(tool|prompt)\W+(\S+ )?not found`)
	noSuchResource = lazy.Regexp(`(?i)(unknown|no such|unsupported|invalid)[ _](resource|ur[il])|resource\W+(\S+ )?not found`)
)

// isDisownedBy reports whether a failure says that what the server has listed is not there. A template's list is
// made from what there is, so any failure to read from it does.
func (q request) isDisownedBy(told string) bool {
	switch {
	case q.Kind != model.Resource:
		return q.Passing == model.AsRequest && noSuchName().MatchString(told) && strings.Contains(told, q.Name.Str())
	case q.Passing == model.AsRequest:
		return q.isListed && noSuchResource().MatchString(told)
	default:
		return q.isListed && q.Passing == model.AsURI
	}
}

func (t trial) violations(r *sandbox.Realm, outcome sandbox.Outcome) []protocol.Violation {
	if outcome.Threw {
		return nil
	}
	if t.sent == nil {
		return append(protocol.ResourceList.Check(t.result), unreadable(t.result)...)
	}
	violations := protocol.ResultOf(t.Kind, t.server.SDK).Check(t.result)
	if t.Kind == model.Tool && t.result.HasKnownKeys() {
		violations = append(violations, protocol.CheckStructured(t.output.JSON, t.result)...)
		violations = append(violations, t.refusedByZod(r, r.Get(outcome.Value, "structuredContent"))...)
	}
	return violations
}

// refusedByZod finds what the SDK refuses though the client would not, such as NaN where null is allowed.
func (t trial) refusedByZod(r *sandbox.Realm, content goja.Value) []protocol.Violation {
	if t.output.Checked == nil || t.result.Get("isError").Truthy() || t.result.Get("structuredContent") == nil {
		return nil
	}
	var fault *zod.Fault
	outcome, isCertain := r.OnTrial(maxCallSteps, func() goja.Value {
		_, fault = zod.Parse(r, t.output.Checked, content)
		return goja.Undefined()
	})
	if !isCertain || outcome.Threw || fault == nil {
		return nil
	}
	path := append([]string{"structuredContent"}, fault.Path...)
	return []protocol.Violation{{
		Path: path, Site: t.result.Get(path...).Where, Help: "make it what the outputSchema says",
		Found: fmt.Sprintf("a value as %q that its outputSchema refuses", strings.Join(path[min(1, len(path)-1):], ".")),
	}}
}

// unreadable finds a listed resource that nobody can ask for: the SDK parses each request as a URL.
func unreadable(list *jsontree.Value) []protocol.Violation {
	for _, resource := range list.Get("resources").Elements() {
		address := resource.Get("uri")
		if parsed, err := url.Parse(address.Str()); address.Type() == jsontree.String && err == nil && parsed.Scheme == "" {
			return []protocol.Violation{{Site: address.Where, Found: `a "uri" without a scheme`, Help: "make it a URI that the template matches"}}
		}
	}
	return nil
}
