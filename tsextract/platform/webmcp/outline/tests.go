package outline

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var (
	quotedWord   = lazy.Regexp("['\"`]([\\w.-]{1,128})['\"`]")
	invocation   = lazy.Regexp(`(?:invoke(?:WebMCP)?Tool\([^{}()]*\{\s*toolName:|waitForWebMCPTool\(\s*\w+,)\s*(['"][\w.-]+['"])`)
	bridgeHelper = lazy.Regexp(`(invokeWebMCPTool|waitForWebMCPTool)\(`)
)

// Test reads a test file as text.
func Test(file *source.File) model.Test {
	test := model.Test{Quoted: map[string]bool{}}
	for _, match := range quotedWord().FindAllStringSubmatch(file.Text, -1) {
		test.Quoted[match[1]] = true
	}
	if at := bridgeHelper().FindStringSubmatchIndex(file.Text); at != nil {
		test.BridgeUse = file.Span(at[2], at[3])
	}
	if test.Quoted["not_registered"] || strings.Contains(file.Text, "not registered") || strings.Contains(file.Text, "description") {
		return test
	}
	for _, at := range invocation().FindAllStringSubmatchIndex(file.Text, -1) {
		test.Invocations = append(test.Invocations, model.Mention{Name: file.Text[at[2]+1 : at[3]-1], Span: file.Span(at[2], at[3])})
	}
	return test
}
