package report

import (
	"encoding/json"
	"regexp"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// textKinds know each text format by the lines that it always has.
var textKinds = []struct {
	name    string
	pattern func() *regexp.Regexp
}{
	{"findings as text", lazy.Regexp(`\A(?s:(?:(?:::|[^\n]*:\d+:\d+: )?(?:error|warning|note|notice)[\[ ]|(?:pass|partial)  ).*\n)?(?:unfinished, with )?(?:no findings|\d+ (?:error|warning|note)).* in .* \(.*\d+ tools?\b.*\s*\z`)},
	{"an inventory as text", lazy.Regexp(`\A.* in .*\n(?s:.*)\n(?:\d+ tools?|tools unknown)\r?\n`)},
	{"a comparison as text", lazy.Regexp(`\A.* -> .*\n(?s:.*)\n(?:no changes|\d+ breaking changes?, \d+ wider permission).*\s*\z`)},
	{"a page", lazy.Regexp(`(?i)\A<!doctype html>\s*<html[^>]*>\s*<head>\s*<meta charset="utf-8">\s*<meta name="generator" content="` + toolName + `\b`)},
}

var ruleID = lazy.Regexp(`^[a-z]+/[a-z-]+$`)

// KindOf names the command and format that wrote a text, in this release or an earlier one. It returns ""
// for any other text.
func KindOf(data []byte) string {
	// A shell on Windows re-encodes what it redirects.
	text := source.TextOf(data)
	if json.Valid([]byte(text)) {
		return kindOfJSON(manifest.ParseText(text))
	}
	for _, kind := range textKinds {
		if kind.pattern().MatchString(text) {
			return kind.name
		}
	}
	return ""
}

func kindOfJSON(root *jsontree.Value) string {
	switch {
	case isListOf(root, func(issue *jsontree.Value) bool {
		return ruleID().MatchString(issue.Get("check_name").Str()) && issue.Get("fingerprint") != nil
	}):
		return "a GitLab report"
	case isListOf(root.Get("runs"), func(run *jsontree.Value) bool { return run.Get("tool", "driver", "name").Str() == toolName }):
		return "SARIF"
	case root.Get("version").Type() != jsontree.Number:
		return ""
	// An empty list fits any format, so then the keys beside it must be ours.
	case isListOf(root.Get("findings"), having("rule", "message", "endColumn")) &&
		(len(root.Get("findings").Items) > 0 || root.Get("packages") != nil || len(root.Members) == len([]string{"version", "findings"})):
		return "findings as JSON"
	case isListOf(root.Get("packages"), having("path", "complete")) && root.Get("findings") == nil:
		return "an inventory as JSON"
	case having("old", "new", "complete", "changes")(root):
		return "a comparison as JSON"
	default:
		return ""
	}
}

func isListOf(list *jsontree.Value, fits func(*jsontree.Value) bool) bool {
	return list.Type() == jsontree.Array && !slices.ContainsFunc(list.Items, func(item *jsontree.Value) bool { return !fits(item) })
}

func having(keys ...string) func(*jsontree.Value) bool {
	return func(object *jsontree.Value) bool {
		return !slices.ContainsFunc(keys, func(key string) bool { return object.Get(key) == nil })
	}
}
