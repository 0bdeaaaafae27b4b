package mcpb

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Variables are what an app replaces in "mcp_config", beside the user's settings.
var Variables = []string{"__dirname", "pathSeparator", "/", "HOME", "DESKTOP", "DOCUMENTS", "DOWNLOADS"}

var substitution = lazy.Regexp(`\$\{([^}]+)\}`)

// A Reference is one ${...} in "mcp_config". An app leaves it as text when it has no value for it.
type Reference struct {
	Name string
	Span source.Span
}

// Setting returns the key of "user_config" that r names, if it names one.
func (r Reference) Setting() (string, bool) { return strings.CutPrefix(r.Name, "user_config.") }

// Launches returns "mcp_config" and its overrides, each of which may have a command, args and env.
func Launches(root *jsontree.Value) []*jsontree.Value {
	config := root.Get("server", "mcp_config")
	launches := []*jsontree.Value{config}
	for _, override := range config.Get("platform_overrides").Entries() {
		launches = append(launches, override.Value)
	}
	return launches
}

// References returns those of every launch.
func References(root *jsontree.Value) []Reference {
	var references []Reference
	for _, launch := range Launches(root) {
		texts := append([]*jsontree.Value{launch.Get("command")}, launch.Get("args").Elements()...)
		for _, variable := range launch.Get("env").Entries() {
			texts = append(texts, variable.Value)
		}
		for _, text := range texts {
			for _, at := range substitution().FindAllStringSubmatchIndex(text.Str(), -1) {
				references = append(references, Reference{Name: text.Text[at[2]:at[3]], Span: text.SpanOf(at[0], at[1])})
			}
		}
	}
	return references
}
