package drift

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/mcpb"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/registry"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/sample"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "drift/bundle",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A bundle's manifest lists other tools or prompts than the server has",
	Explanation: "Users decide whether to install a bundle by the lists in its manifest, and `mcpb` never compares them with the code. " +
		"A list may be left out, or be partial when `tools_generated` or `prompts_generated` is true.",
	Bad:   sample.BundleManifest("note_echo", "note_echoes"),
	Good:  sample.BundleManifest(),
	Needs: rule.Needs(analyzers.BundleManifest, analyzers.Code, analyzers.Mentions),
	Check: func(pass *rule.Pass) {
		compareBundleList(pass, model.Tool, "tools")
		compareBundleList(pass, model.Prompt, "prompts")
	},
})

func compareBundleList(pass *rule.Pass, kind model.Kind, key string) {
	descriptor, code := rule.Get(pass, analyzers.BundleManifest), rule.Get(pass, analyzers.Code)
	list := descriptor.Get().Member(key)
	isListed, inCode := map[string]bool{}, map[string]bool{}
	for _, entry := range list.Value.Elements() {
		isListed[entry.Get("name").Str()] = true
	}
	var unlisted []string
	for _, definition := range code.Of(kind) {
		name := definition.Name.Str()
		if name != "" && !isListed[name] && !inCode[name] && !definition.Conditional {
			unlisted = append(unlisted, name)
		}
		inCode[name] = true
	}
	for _, entry := range list.Value.Elements() {
		// A prompt of the manifest has its own text, and needs no code.
		name := entry.Get("name")
		if kind != model.Tool || name.Str() == "" || inCode[name.Text] || !code.Complete() || rule.Get(pass, analyzers.Mentions)(name.Text) {
			continue
		}
		meant := suggest.Nearest(name.Text, unlisted)
		pass.ReportIn(descriptor, rule.Problem{
			Span:    name.Span,
			Message: fmt.Sprintf("the manifest promises tool %q, which the server does not have", name.Text),
			Help:    cmp.Or(suggest.DidYouMean(name.Text, unlisted), "remove the entry"),
		})
		unlisted = slices.DeleteFunc(unlisted, func(other string) bool { return other == meant })
	}
	if len(isListed) == 0 || len(unlisted) == 0 || descriptor.Get(key+"_generated").IsTrue() {
		return
	}
	pass.ReportIn(descriptor, rule.Problem{
		Span:    list.KeySpan,
		Message: fmt.Sprintf("the list of %s lacks %s, so users are not told of all that they install", key, prose.Quoted(unlisted)),
		Help:    fmt.Sprintf(`add what is missing, or set "%s_generated": true`, key),
	})
}

func declaringVariable(name string) rule.Example {
	example := sample.ServerJSON(`"transport"`, `"environmentVariables": [{ "name": "`+name+`", "isRequired": true }], "transport"`)
	example["src/settings.ts"] = "export const token = process.env.NOTES_TOKEN;\n"
	return example
}

var _ = rule.Declare(rule.Rule{
	ID:        "drift/variable",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "server.json or a bundle's manifest declares other variables than the code reads",
	Explanation: "Clients ask the user for the declared variables and pass no others, so after a renaming the server starts without its " +
		"setting. A dependency may read a variable too, so this is only a note unless the variable is required, or the code reads one with a similar name.\n\n" +
		"A variable without which the server exits has to be declared.",
	Bad:   declaringVariable("NOTES_API_TOKEN"),
	Good:  declaringVariable("NOTES_TOKEN"),
	Needs: rule.Needs(analyzers.ServerJSON, analyzers.BundleManifest, analyzers.PackageJSON, analyzers.Code, analyzers.Flow, analyzers.Mentions),
	Check: func(pass *rule.Pass) {
		server, bundle := rule.Get(pass, analyzers.ServerJSON), rule.Get(pass, analyzers.BundleManifest)
		for _, entry := range registry.NPMPackages(server.Get()) {
			if entry.Get("identifier").Str() != rule.Get(pass, analyzers.PackageJSON).Get("name").Str() {
				continue
			}
			var declared []variable
			for _, input := range entry.Get("environmentVariables").Elements() {
				name := input.Get("name")
				declared = append(declared, variable{jsontree.Member{Key: name.Str(), KeySpan: name.Where()}, input.Get("isRequired").IsTrue()})
			}
			compareVariables(pass, server, declared)
			if entry.Get("packageArguments") == nil { // an argument may stand in for the variable
				reportUndeclared(pass, server, entry.Member("environmentVariables").KeySpan.Or(manifest.Opening(entry)), declared)
			}
		}
		var declared []variable
		for _, member := range mcpb.Launches(bundle.Get())[0].Get("env").Entries() {
			setting := strings.TrimSuffix(strings.TrimPrefix(member.Value.Str(), "${user_config."), "}")
			declared = append(declared, variable{member, bundle.Get("user_config", setting, "required").IsTrue()})
		}
		compareVariables(pass, bundle, declared)
		if config := bundle.Get("server").Member("mcp_config"); len(config.Value.Get("args").Elements()) == 1 {
			reportUndeclared(pass, bundle, config.KeySpan, declared)
		}
	},
})

// A variable is one that a client is to set.
type variable struct {
	jsontree.Member
	isRequired bool
}

// ambientPrefixes start the names of variables that Node, the system or common libraries read.
var ambientPrefixes = []string{"NODE_", "DEBUG", "PATH", "HOME", "TZ", "HTTP_PROXY", "HTTPS_PROXY", "NO_PROXY", "AWS_", "AZURE_", "GOOGLE_", "OTEL_", "PG"}

func compareVariables(pass *rule.Pass, descriptor analyzers.Descriptor, declared []variable) {
	if len(declared) == 0 || !rule.Get(pass, analyzers.Code).Complete() {
		return
	}
	var undeclared []string
	isRead := map[string]bool{}
	behavior.Walk(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, body *behavior.Body) {
		for _, read := range body.Reads {
			if read.Of != "process.env" || isRead[read.Name] {
				continue
			}
			isRead[read.Name] = true
			if !slices.ContainsFunc(declared, func(v variable) bool { return v.Key == read.Name }) {
				undeclared = append(undeclared, read.Name)
			}
		}
	})
	for _, v := range declared {
		isAmbient := slices.ContainsFunc(ambientPrefixes, func(prefix string) bool { return strings.HasPrefix(v.Key, prefix) })
		if isAmbient || isRead[v.Key] || isRead[behavior.Unknown] || mayName(rule.Get(pass, analyzers.Mentions), v.Key) {
			continue
		}
		problem := rule.Problem{
			Span:    v.KeySpan,
			Message: fmt.Sprintf("the code never names the variable %q, so the user's value may have no effect", v.Key),
			Help:    suggest.DidYouMean(v.Key, undeclared),
		}
		if problem.Help == "" {
			problem.Help = "give it the name that the code reads, or remove it"
			if !v.isRequired {
				problem.Severity = rule.Note
			}
		}
		pass.ReportIn(descriptor, problem)
	}
}

// reportUndeclared is silent once any variable is required, since it may be the other of two ways to sign in.
func reportUndeclared(pass *rule.Pass, descriptor analyzers.Descriptor, at source.Span, declared []variable) {
	required := rule.Get(pass, analyzers.Code).RequiredVariables
	if len(required) > 0 && !slices.ContainsFunc(declared, func(v variable) bool { return v.isRequired || slices.Contains(required, v.Key) }) {
		pass.ReportIn(descriptor, rule.Problem{
			Span:    at,
			Message: fmt.Sprintf("the server does not start without the variable %q, which clients will not ask the user for", required[0]),
			Help:    "declare the variable here",
		})
	}
}

// mayName allows for a name that is put together from a prefix, as by yargs' env("NOTES").
func mayName(mentions func(string) bool, name string) bool {
	for i, c := range name {
		if c != '_' {
			continue
		}
		if slices.ContainsFunc([]string{`"`, `'`, `_"`, `_'`, "_$"}, func(end string) bool { return mentions(name[:i] + end) }) {
			return true
		}
	}
	return mentions(name)
}
