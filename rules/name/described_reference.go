package name

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func describedAs(description string) rule.Example {
	return registering(registerNoteList, `ctx.mcp.registerTool({ name: "note_count", description: "`+description+`", handler: async () => "" });`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "name/stale-description",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.WebMCP | model.Weavetab | model.ToolList,
	Summary:   "A description names a tool or a parameter that does not exist",
	Explanation: "An agent will try what a description, or a server's instructions, tell it to. A name counts when the text calls it a tool or a parameter, " +
		"or says to call it and it starts or ends like one of the tools, and the code spells it nowhere else. The rule is silent unless all the code could be evaluated.",
	Bad:   describedAs("Counts the notes. Call note_index to see them."),
	Good:  describedAs("Counts the notes. Call note_list to see them."),
	Needs: rule.Needs(analyzers.Code, analyzers.Served, analyzers.Hosts),
	Check: func(pass *rule.Pass) {
		code := rule.Get(pass, analyzers.Code)
		if !code.Complete() {
			return
		}
		v := vocabularyOf(pass)
		for _, server := range code.Servers {
			v.check(pass, server.Instructions, "the server's instructions name", nil)
		}
		for _, listing := range rule.Get(pass, analyzers.Served).All {
			subject := fmt.Sprintf("the description of %s names", listing.Definition)
			v.check(pass, listing.Definition.Description, subject, listing)
			for _, part := range listing.InputParts {
				v.check(pass, part.Get("description"), subject, listing)
			}
		}
	},
})

// A vocabulary is what the descriptions of one package may name.
type vocabulary struct {
	code  *model.Code
	tools []string
	// known holds the names of definitions, of properties at any depth, and the values of enums.
	known map[string]bool
	// firstWords holds those of the tools' names.
	firstWords map[string]bool
}

func vocabularyOf(pass *rule.Pass) vocabulary {
	v := vocabulary{code: rule.Get(pass, analyzers.Code), known: map[string]bool{}, firstWords: map[string]bool{}}
	for _, d := range slices.Concat(v.code.Definitions, v.code.Withdrawn) {
		v.known[d.Name.Str()] = true
		if d.Kind == model.Tool {
			v.tools, v.firstWords[firstWord(d.Name.Str())] = append(v.tools, d.Name.Str()), true
		}
	}
	if v.code.Plugin != nil {
		for _, name := range rule.Get(pass, analyzers.Hosts).Newest().BuiltInNames() {
			v.known[name] = true
		}
	}
	for _, listing := range rule.Get(pass, analyzers.Served).All {
		for _, part := range slices.Concat(listing.InputParts, listing.OutputParts) {
			v.known[part.Field[strings.LastIndex(part.Field, ".")+1:]] = true
			for _, value := range part.Get("enum").Elements() {
				v.known[value.Str()] = true
			}
		}
	}
	return v
}

func firstWord(name string) string {
	if i := strings.IndexAny(name, "_-"); i >= 0 {
		return name[:i+1]
	}
	return name
}

// identifier matches a name that cannot be a word of prose: one with "_", or one between quotes.
var identifier = lazy.Regexp("[`'\"]([a-z][\\w-]*)[`'\"]|\\b([a-z][a-z0-9]*(?:_[a-zA-Z0-9]+)+)\\b")

func (v vocabulary) check(pass *rule.Pass, text *jsontree.Value, subject string, listing *analyzers.Listing) {
	if !strings.ContainsAny(text.Str(), "_`'\"") {
		return
	}
	for _, at := range identifier().FindAllStringSubmatchIndex(text.Text, -1) {
		start, end := max(at[2], at[4]), max(at[3], at[5])
		word := text.Text[start:end]
		if v.known[word] {
			continue
		}
		what, candidates := v.roleOf(word, lastWord(text.Text[:at[0]]), nextWord(text.Text[at[1]:]), listing)
		if what != "" && v.code.Spellings(word) == 0 {
			span := text.SpanOf(start, end)
			pass.ReportOnce([2]any{span, word}, rule.Problem{
				Span:    span,
				Message: fmt.Sprintf("%s %q, but there is no such %s", subject, word, what),
				Help:    cmp.Or(suggest.DidYouMean(word, candidates), "name one that exists, or remove the mention"),
			})
		}
	}
}

// roleOf returns what the words around a name say that it is, or "", and the names that it could be.
func (v vocabulary) roleOf(word, before, after string, listing *analyzers.Listing) (what string, candidates []string) {
	isCompound := strings.ContainsAny(word, "_-")
	// A tool may be listed under a prefix that its descriptions leave out.
	isShortened := slices.ContainsFunc(v.tools, func(tool string) bool { return strings.HasSuffix(tool, word) })
	endsAlike := func(tool string) bool {
		return strings.HasSuffix(tool, word[max(0, strings.LastIndexAny(word, "_-")):])
	}
	switch {
	case after == "parameter" || after == "argument" || after == "param":
		if listing == nil || listing.HasUnknown() || listing.Input.JSON.Get("additionalProperties").Truthy() {
			return "", nil
		}
		for _, property := range listing.Input.JSON.Get("properties").Entries() {
			candidates = append(candidates, property.Key)
		}
		return "parameter", candidates
	case isCompound && !isShortened && (after == "tool" || before == "call" && slices.ContainsFunc(v.tools, endsAlike) || v.firstWords[firstWord(word)] && slices.Contains([]string{"call", "use", "run", "tool", "using", "calling"}, before)):
		return "tool", v.tools
	default:
		return "", nil
	}
}

// lastWord returns, in lower case, the word that ends a text with a space after it.
func lastWord(text string) string {
	text, hasSpace := strings.CutSuffix(text, " ")
	if !hasSpace {
		return ""
	}
	return strings.ToLower(text[strings.LastIndexAny(text, " \n(")+1:])
}

// nextWord returns the word that follows a space at the start of a text.
func nextWord(text string) string {
	text, hasSpace := strings.CutPrefix(text, " ")
	if !hasSpace {
		return ""
	}
	if i := strings.IndexAny(text, " \n.,;:)"); i >= 0 {
		return text[:i]
	}
	return text
}
