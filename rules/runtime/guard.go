package runtime

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const (
	blockKey   = "__blocked"
	blockField = "isBlocked"
	blockHelp  = "return { __blocked: true, reason }"
)

// Keys by which an author may think that a returned object refuses a call.
var (
	refusingKeys = strings.Fields("blocked block _blocked isBlocked deny denied cancel cancelled canceled abort reject rejected prevent isError")
	allowingKeys = strings.Fields("allow allowed proceed continue")
)

var (
	refusalWords = wordsLike("block|den[iy]|allow|forbid|refus|disabled|permit|policy|prohibit|restrict")
	failureWords = wordsLike("fail|unable|could not|cannot (?:read|write|load)|not (?:initiali|loaded|ready|configured)|HTTP ")
)

func wordsLike(expression string) func() *regexp.Regexp {
	return lazy.Regexp("(?i)" + expression)
}

func says(words func() *regexp.Regexp, text behavior.Value) bool {
	return slices.ContainsFunc(text, func(s behavior.Shape) bool { return words().MatchString(s.Pattern(" ")) })
}

// refusals returns the results and errors of a before hook that do block a call.
func refusals(root *behavior.Root) behavior.Value {
	return slices.DeleteFunc(slices.Concat(root.Returns, root.Throws), func(s behavior.Shape) bool {
		return !mayBeTruthy(s, blockKey) && !mayBeTruthy(s, blockField)
	})
}

// mistakenKey returns the field by which a returned object seems to refuse, or nil.
func mistakenKey(result behavior.Shape) *behavior.Field {
	for i, field := range result.Fields {
		if slices.Contains(refusingKeys, field.Name) && mayBeTruthy(result, field.Name) ||
			slices.Contains(allowingKeys, field.Name) && slices.ContainsFunc(field.Value, isBoolean(false)) {
			return &result.Fields[i]
		}
	}
	return nil
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/ineffective-guard",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "A before hook refuses a call in a way that lets it through",
	Explanation: "The host refuses a call only if a before hook returns an object with `__blocked`, or throws an error with `isBlocked`. " +
		"Any other error is logged and the call goes ahead. `false` and strings are ignored, and `{ blocked: true }` merely adds an argument.",
	Bad:   pluginWith(`onBeforeAction(tool) { if (tool === "browser_tabs") throw new Error("Stay on this tab."); }`),
	Good:  pluginWith(`onBeforeAction(tool) { if (tool === "browser_tabs") return { __blocked: true, reason: "Stay on this tab." }; }`),
	Needs: needsFlow(analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		r, before := newReporter(pass), hooks(pass, host.BeforeAction)
		// An error of a class may get the mark from where the analysis does not look.
		marksErrors := len(before) > 0 && rule.Get(pass, analyzers.Syntax).Uses(blockField)
		for _, root := range before {
			report := func(at behavior.Site, how string) {
				r.report(root, rule.Problem{Span: at.Span().Or(root.Function.Span), Message: "the call will go ahead: " + how, Help: blockHelp})
			}
			for _, thrown := range root.Throws {
				if isRefusal(thrown) && (!marksErrors || thrown.Kind != behavior.Opaque && !thrown.Open) {
					report(thrown.Site, "the host only logs an error from a before hook")
				}
			}
			for _, result := range faultyResults(root, func(s behavior.Shape) bool { return s.Field(blockKey) == nil && mistakenKey(s) != nil }) {
				report(mistakenKey(result).Key, fmt.Sprintf("the host takes %q for one more argument", mistakenKey(result).Name))
			}
			if len(refusals(root)) > 0 {
				continue // then false is how it lets a call through
			}
			isVerdict := always(root.Returns, func(s behavior.Shape) bool { return s.Kind == behavior.Boolean }) && len(root.Returns) > 1
			for _, result := range root.Returns {
				if isBoolean(false)(result) && (isVerdict || result.Site.Span().Text() == "false") || says(refusalWords, behavior.Value{result}) {
					report(result.Site, "the host ignores "+kindNames[result.Kind]+" from a before hook")
				}
			}
		}
	},
})

// isRefusal tells an error that is meant to stop a call from one that reports a failure of the hook.
func isRefusal(thrown behavior.Shape) bool {
	message := append(slices.Clone(valueOf(thrown, "message")), thrown)
	switch {
	case thrown.Kind == behavior.Opaque:
		return strings.HasSuffix(thrown.Path, "Error()")
	case mayBeTruthy(thrown, blockField):
		return false
	default:
		return says(refusalWords, message) || !says(failureWords, message)
	}
}
