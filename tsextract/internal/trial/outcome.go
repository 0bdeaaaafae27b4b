package trial

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	builtin "github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// describe copies the outcome of a trial out of the sandbox.
func describe(r *sandbox.Realm, trial model.Trial, outcome sandbox.Outcome) model.Trial {
	var told string // what the client learns of a failure
	if outcome.Threw {
		failure := r.Describe(outcome.Value)
		told = r.Get(outcome.Value, "message").String()
		trial.Thrown = &model.Thrown{Message: r.Readable(told), Span: failure.Span}
	} else {
		trial.Result = r.Sent(outcome.Value)
		for _, block := range trial.Result.Get("content").Elements() {
			told += block.Get("text").Str()
		}
	}
	hasFailed := outcome.Threw || trial.Result.Get("isError").Truthy()
	// Code may count on an error, and go on: try { return a.b.c } catch (e) { return null }.
	for _, thrown := range slices.Backward(outcome.Raised) {
		if slip := r.AsSlip(thrown); slip != nil && isMistake(r, slip) && (strings.Contains(told, slip.Message) || isSame(thrown, outcome.Unhandled) || hasFailed && len(outcome.Raised) == 1) {
			trial.Slip = &model.Thrown{Message: wording(slip), Span: r.SpanAt(slip.Offset)}
		}
	}
	return trial
}

func isSame(a, b goja.Value) bool { return b != nil && a.SameAs(b) }

// isMistake passes over what a real machine may supply.
func isMistake(r *sandbox.Realm, slip *sandbox.Slip) bool {
	name, isUndeclared := strings.CutSuffix(slip.Message, " is not defined")
	return !isUndeclared || !builtin.MayBeGlobal(name)
}

// wordings put goja's messages as the author will know them. Any other is much like Node's.
var wordings = []struct {
	pattern func() *regexp.Regexp
	format  string
}{
	{lazy.Regexp(`^Cannot read property '(.*)' of undefined`), "it takes %q from a value that is undefined or null"},
	{lazy.Regexp(`^Object has no member '(.*)'`), "%q is not a function"},
	{lazy.Regexp(`^(\S+) is not defined`), "%q is not defined"},
	{lazy.Regexp(`^(?:Value is not an object|Not a function|Value is not callable): (.*)`), "it needs a function or an object, and has %.40q"},
	{lazy.Regexp(`^Value is not object coercible()`), "it takes apart a value that is undefined or null%s"},
}

func wording(slip *sandbox.Slip) string {
	for _, w := range wordings {
		if found := w.pattern().FindStringSubmatch(slip.Message); found != nil {
			return fmt.Sprintf(w.format, found[1])
		}
	}
	return fmt.Sprintf("%s: %.100s", slip.Class, slip.Message)
}
