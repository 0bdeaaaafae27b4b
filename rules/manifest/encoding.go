package manifest

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "manifest/encoding",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform,
	Summary:   "A JSON file is not saved as plain UTF-8",
	Explanation: "The Weavetab host and SDK read their files as UTF-8 and do not skip a byte order mark, so the mark that " +
		"some Windows editors add makes the whole file invalid, as does UTF-16. npm forgives the mark, but not UTF-16.\n\n" +
		"A file in a legacy encoding such as Windows-1252 loads with its accented letters replaced, which is a warning.",
	Bad:   rule.Example{"weavetab.json": source.BOM + wholeManifest("")},
	Good:  rule.Example{"weavetab.json": `{"displayName": "Notes für Cafés"}`},
	Needs: rule.Needs(analyzers.JSONFiles),
	Check: func(pass *rule.Pass) {
		for _, document := range documents(pass) {
			checkEncoding(pass, document.File)
		}
	},
})

func checkEncoding(pass *rule.Pass, file *source.File) {
	var cause string
	switch {
	case !utf8.ValidString(file.Text):
		at := firstInvalidByte(file.Text)
		pass.Report(rule.Problem{
			Span:     file.Span(at, at+1),
			Severity: rule.Warning,
			Message:  fmt.Sprintf("the byte %#x is not UTF-8, so it will be read as a replacement character", file.Text[at]),
			Help:     "save the file as UTF-8",
		})
		return
	case file.Path == workspace.FileName: // .NET's text readers go by the mark
		return
	case file.UTF16:
		cause = "is saved as UTF-16"
	case strings.HasPrefix(file.Text, source.BOM) && (isPlugin(pass) || file.Path != "package.json"):
		cause = "starts with a byte order mark"
	default:
		return
	}
	const remedy = "save the file as UTF-8 without a byte order mark"
	pass.Report(rule.Problem{
		Span:    file.Top(),
		Message: fmt.Sprintf("%s %s, so %s", file.Path, cause, refusal(pass, file.Path)),
		Help:    remedy,
		// A text without the mark is saved as UTF-8.
		Fixes: []rule.Fix{{Title: remedy, Edits: []source.Edit{{Span: file.Span(0, len(source.BOM))}}, Kind: rule.Respell, Safe: true}},
	})
}

func firstInvalidByte(text string) int {
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], string(utf8.RuneError)) {
			return i
		}
	}
	return len(text)
}
