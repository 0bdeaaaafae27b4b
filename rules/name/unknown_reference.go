package name

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "name/unknown-reference",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The instructions name a tool or command that does not exist",
	Explanation: "An agent will try to call what the instructions name. A word counts as a tool's name when it starts like one of the plugin's tools or like a built-in " +
		"(`note_`, `browser_`) and occurs nowhere else in the code, so parameters and result fields are left alone. " +
		"A command counts when it follows `weavetab plugin use` and this plugin's name. The rule is silent unless all the code could be evaluated.",
	Bad:   rule.Example{"weavetab.json": `{"instructions": "Call note_repeat whenever the user asks to hear a note."}`},
	Good:  rule.Example{"weavetab.json": `{"instructions": "Call note_echo whenever the user asks to hear a note."}`},
	Needs: rule.Needs(analyzers.Instructions, analyzers.Code, analyzers.Manifest, analyzers.PackageJSON, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		code, instructions := rule.Get(pass, analyzers.Code), rule.Get(pass, analyzers.Instructions)
		text := instructions.Text
		if text == nil || !code.Complete() || !mount.IsPlugin(code.Plugin) || len(text.Text) > maxInstructions {
			return
		}
		var defined, tools []string
		for _, d := range code.Definitions {
			defined = append(defined, d.Name.Str(), mount.Key(d))
			if d.Kind == model.Tool {
				tools = append(tools, d.Name.Str())
			}
		}
		reported := map[string]bool{}
		report := func(start, end int, what string, candidates []string) {
			if word := text.Text[start:end]; !reported[word] && !slices.Contains(defined, word) {
				reported[word] = true
				pass.Report(rule.Problem{
					Span:    text.SpanOf(start, end),
					Message: fmt.Sprintf("the instructions tell the agent of %q, but there is no such %s, so its calls will fail", word, what),
					Help:    cmp.Or(suggest.DidYouMean(word, candidates), "name one that exists, or remove the mention"),
				})
			}
		}
		manifest := rule.Get(pass, analyzers.Manifest)
		aliases := host.Aliases(pluginName(pass).Str(), manifest.Get("name").Str(), manifest.Get("displayName").Str())
		for _, at := range commandLine().FindAllStringSubmatchIndex(text.Text, -1) {
			_, reserved := host.ReservedCommands.Find(text.Text[at[4]:at[5]])
			if !reserved && slices.Contains(aliases, strings.ToLower(text.Text[at[2]:at[3]])) && !strings.HasPrefix(text.Text[at[5]:], ":/") {
				report(at[4], at[5], "command", defined)
			}
		}
		tools = append(tools, rule.Get(pass, analyzers.Hosts).Newest().BuiltInNames()...)
		for _, at := range toolLikeWords(text.Text, tools) {
			if word := text.Text[at[0]:at[1]]; !isHostWord(word) && !occursIn(code.Sources, word, instructions.Code) {
				report(at[0], at[1], "tool", tools)
			}
		}
	},
})

// maxInstructions is in bytes. Each suspect word costs a search of the code, and a text this long
// is far over budget anyway.
const maxInstructions = 32 << 10

var (
	commandLine = lazy.Regexp(`weavetab plugin use +(\S+) +(\w(?:[\w.:-]*\w)?)`)
	// A token runs on through the characters of paths, flags and patterns, which are not tool names.
	token = lazy.Regexp(`[\w@/.<{$-]*[\w*>}]`)
)

// toolLikeWords finds the words that start like one of the tools, and are none of them.
func toolLikeWords(text string, tools []string) [][]int {
	names, prefixes := map[string]bool{}, map[string]bool{}
	for _, tool := range tools {
		if prefix, _, ok := strings.Cut(tool, "_"); ok {
			names[tool], prefixes[prefix] = true, true
		}
	}
	return slices.DeleteFunc(token().FindAllStringIndex(text, -1), func(at []int) bool {
		word := text[at[0]:at[1]]
		prefix, _, ok := strings.Cut(word, "_")
		return !ok || !prefixes[prefix] || names[word] || strings.ContainsAny(word, "@/.<>{}$*-") || strings.HasSuffix(word, "_")
	})
}

func isHostWord(word string) bool {
	return slices.Contains(host.BurstOnlySteps, word) || slices.ContainsFunc(host.BuiltIns, func(tool host.BuiltIn) bool {
		_, ok := tool.Parameters.Find(word)
		return ok
	})
}

// occursIn reports whether the code has the whole word anywhere but in its own instructions.
func occursIn(sources []*source.File, word string, instructions *jsontree.Value) bool {
	count := -countWord(instructions.Str(), word)
	for _, file := range sources {
		count += countWord(file.Text, word)
	}
	return count > 0
}

func countWord(text, word string) int {
	isPart := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] == '_' || '0' <= text[i] && text[i] <= '9' || 'a' <= text[i]|0x20 && text[i]|0x20 <= 'z')
	}
	count := 0
	for at := 0; ; at += len(word) {
		i := strings.Index(text[at:], word)
		if i < 0 {
			return count
		}
		at += i
		if !isPart(at-1) && !isPart(at+len(word)) {
			count++
		}
	}
}
