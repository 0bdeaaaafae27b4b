package trial

import (
	"fmt"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

// A verdict is what came of a request.
type verdict struct {
	result  *jsontree.Value
	failure *model.FailedCall // nil for none
}

// judge looks at an outcome. An error that the code throws on purpose is no failure: the sample may well be a
// request that makes no sense.
func (q request) judge(r *sandbox.Realm, outcome sandbox.Outcome) (v verdict) {
	told := r.Text(outcome.Value, "message") // what the client gets to read
	if !outcome.Threw {
		v.result, told = r.Sent(outcome.Value), ""
		for _, block := range v.result.Get("content").Elements() {
			told += block.Get("text").Str()
		}
	}
	hasFailed := outcome.Threw || v.result.Get("isError").Truthy()
	failure, mayBeSandbox := model.FailedCall{Definition: q.Definition, Request: q.sent}, r.IsPartial() || outcome.UsedFigure
	if slip := q.slipIn(r, outcome, told, hasFailed); slip != nil {
		failure.Kind, failure.Span, failure.Found = model.Slipped, slip.Span, slip.Message
		mayBeSandbox = mayBeSandbox && slip.IsOfMissing && !q.leavesOut(slip.Operand)
	} else if hasFailed && q.isDisownedBy(told+" "+r.Text(outcome.Value, "code")) {
		failure.Kind, failure.Span, failure.Found = model.Disowned, q.Span, fmt.Sprintf("%.100s", r.Readable(told))
	} else if refused := protocol.Having(q.violations(r, outcome, v.result), protocol.Refused); len(refused) > 0 {
		failure.Kind, failure.Span, failure.Part = model.Refused, v.result.Where(), refused[0].Site.Span()
		failure.Found, failure.Help = refused[0].Found, refused[0].Help
		mayBeSandbox = mayBeSandbox && refused[0].IsOfMissing || outcome.UsedClock && holdsNotFinite(v.result) // no time passes here, and a rate divides by it
	} else {
		return v
	}
	if !mayBeSandbox {
		v.failure = &failure
	}
	return v
}

// leavesOut reports whether the request lacks an optional argument of some name.
func (q request) leavesOut(name string) bool {
	return q.input.JSON.Get("properties", name) != nil && q.sent.Get(name) == nil
}

func holdsNotFinite(value *jsontree.Value) bool {
	return value.Native() == jsontree.NotFinite || slices.ContainsFunc(value.Elements(), holdsNotFinite) ||
		slices.ContainsFunc(value.Entries(), func(member jsontree.Member) bool { return holdsNotFinite(member.Value) })
}

// slipIn returns a slip that the client gets for an answer, or that ends the process. Code may also count on one:
// try { return units[name].factor } catch { throw new Error("Unknown unit") }.
func (q request) slipIn(r *sandbox.Realm, outcome sandbox.Outcome, told string, hasFailed bool) *sandbox.Slip {
	if len(outcome.Raised) == 0 {
		return nil
	}
	// A later one may come of handling this one, whose message and stack are not as under Node.
	first := outcome.Raised[0]
	slip, isCaught := r.AsSlip(first), first != outcome.Value && first != outcome.Unhandled
	if slip == nil || isCaught && r.Text(first, "name") == "RangeError" { // which explains itself: toString() radix must be between 2 and 36
		return nil
	}
	if !isCaught || strings.Contains(told, r.Text(first, "message")) || hasFailed && q.leavesOut(slip.Operand) {
		return slip
	}
	return nil
}

var (
	noSuchResource = lazy.Regexp(`(?i)(unknown|no such|unsupported|invalid)[ _](resource|ur[il])|resource\W+(\S+ )?not found`)
	noSuchItem     = lazy.Regexp(`(?i)not found|not exist|unknown |no such `)
)

// isDisownedBy reports whether a failure says that what the server has listed is not there.
func (q request) isDisownedBy(told string) bool {
	switch {
	case q.Kind != model.Resource && q.Passing == model.AsRequest:
		subject := string(q.Kind) + `\W+` + regexp.QuoteMeta(q.Name.Str())
		isMatch, _ := regexp.MatchString(`(?i)(unknown|no such|unsupported) `+subject+`\b|`+subject+`\W+not found`, told)
		return isMatch
	case q.Passing == model.AsRequest:
		return q.isListed && noSuchResource().MatchString(told)
	default:
		return q.isListed && q.Passing == model.AsURI && (noSuchItem().MatchString(told) || strings.HasPrefix(told, "No ") && strings.Contains(told, path.Base(q.sent.Str())))
	}
}

func (q request) violations(r *sandbox.Realm, outcome sandbox.Outcome, result *jsontree.Value) []protocol.Violation {
	switch {
	case outcome.Threw:
		return nil
	case q.sent == nil:
		return append(protocol.ResourceList.Check(result), unreadable(result)...)
	}
	violations := protocol.ResultOf(q.Kind, q.server.SDK).Check(result)
	if q.Kind == model.Tool && result.HasKnownKeys() {
		violations = append(violations, protocol.CheckStructured(q.output.JSON, result)...)
	}
	if len(violations) == 0 && q.output.Checked != nil && result.Get("structuredContent") != nil && !result.Get("isError").Truthy() {
		return q.refusedByZod(r, r.Get(outcome.Value, "structuredContent"), result)
	}
	return violations
}

// refusedByZod finds what the SDK refuses though the client would not, such as NaN where null is allowed.
func (q request) refusedByZod(r *sandbox.Realm, content goja.Value, result *jsontree.Value) []protocol.Violation {
	_, fault := zod.Parse(r, q.output.Checked, content)
	if fault == nil {
		return nil
	}
	path := append([]string{"structuredContent"}, fault.Path...)
	return []protocol.Violation{{
		Path: path, Site: result.Get(path...).Where, Help: "make it what the outputSchema says", IsOfMissing: true, // as far as is known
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
