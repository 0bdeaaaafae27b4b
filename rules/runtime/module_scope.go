package runtime

import (
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func locatesFolder(expression string) rule.Example {
	return rule.Example{"package.json": `{"scripts": {"build": "tsc"}}`, "src/index.ts": "const templates = " + expression + ` + "/templates";

export default { onLoad: (ctx) => ctx.logger.debug(templates) };
`}
}

// commonJSNames are those that only CommonJS has, with what to do in an ES module.
var commonJSNames = []struct{ name, help string }{
	{"__dirname", "write import.meta.dirname"},
	{"__filename", "write import.meta.filename"},
	{"require", `import the module, or make a "require" with createRequire(import.meta.url) from node:module`},
	{"module", `write "export default", or make the file CommonJS by naming it .cjs`},
	{"exports", `write "export", or make the file CommonJS by naming it .cjs`},
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/module-scope",
	Severity:  rule.Error,
	Platforms: onNode,
	Summary:   "An ES module uses `require`, `module`, `exports`, `__dirname` or `__filename`",
	Explanation: "Only CommonJS has these names. With Node's types installed `tsc` accepts them anywhere, and so does `tsx`. It is an " +
		"error where the name is read at every start, and a warning in a function.\n\n" +
		"The rule is silent about source that a bundler builds, since a bundler may supply the names.",
	Bad:   locatesFolder("__dirname"),
	Good:  locatesFolder("import.meta.dirname"),
	Needs: rule.Needs(analyzers.NodeModules, analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		modules := map[*source.File]*analyzers.NodeModule{}
		for _, module := range rule.Get(pass, analyzers.NodeModules) {
			if module.IsESM() {
				modules[module.File] = module
			}
		}
		if len(modules) == 0 {
			return
		}
		for _, global := range commonJSNames {
			uses := unguardedUses(pass, global.name)
			// One finding for each file, at its most severe use.
			for _, wantsStart := range []bool{true, false} {
				for _, use := range uses {
					module := modules[use.Span().File]
					if module == nil || wantsStart != (module.AtStart && runsOnLoad(use)) || module.IsBuilt && !runsOnLoad(use) {
						continue
					}
					problem := nodeRefuses(pass, wantsStart, fmt.Sprintf("an ES module has no %q", global.name))
					problem.Span, problem.Help = use.Span(), global.help
					if use.Starts("module", ".", "exports") {
						problem.Span = use.Through(use.Skip(2))
					}
					// "require.main === module" is one fault.
					pass.ReportOnce(module.File.Path+strings.Replace(global.name, "module", "require", 1), problem)
				}
			}
		}
	},
})

// unguardedUses returns the uses of a global that the code neither supplies, tests for nor tries.
func unguardedUses(pass *rule.Pass, name string) (uses []js.Token) {
	syntax := rule.Get(pass, analyzers.Syntax)
	var spans []source.Span
	if name != "require" {
		for _, use := range syntax.Globals(name) {
			spans = append(spans, use.Span)
		}
	}
	for _, file := range syntax.Files() {
		tokens := syntax.Tokens(file)
		if tokens.Has("globalThis", ".", name, "=") || tokens.Has("global", ".", name, "=") || tokens.Has(")", ".", name, "=") || tokens.Has("assign", "(", "globalThis") {
			return nil
		}
		if name == "require" {
			spans = append(spans, requireUses(tokens)...)
		}
	}
	for _, span := range spans {
		tokens := syntax.Tokens(span.File)
		if use := tokens.At(span.Start); use.Is(name) && !use.IsInTry() && !use.Previous().Is("??", "||") && (runsOnLoad(use) && !use.Previous().Is("typeof") || !testsForCommonJS(tokens)) {
			uses = append(uses, use)
		}
	}
	return uses
}

// requireUses reads the tokens, since the bundler turns a use of require into something else.
func requireUses(tokens *js.File) (uses []source.Span) {
	for name := range tokens.Find("require") {
		switch next := name.Next(); {
		case name.IsMember(), next.Is(":"), next.Is("(") && next.Closer().Next().Is("{") && !name.Previous().Is("function"): // a property
		case name.Previous().Is("=") && name.Skip(-3).Is("import"): // import a = require("a"), for which tsc makes a require
		case next.Is("(", ".") && !name.Previous().Is("function"):
			uses = append(uses, name.Span())
		case !name.Previous().Is("typeof"): // a variable or a parameter
			return nil
		}
	}
	return uses
}

func testsForCommonJS(tokens *js.File) bool {
	for _, global := range commonJSNames {
		if tokens.Has("typeof", global.name) {
			return true
		}
	}
	return false
}

// runsOnLoad also counts the start of a test, as in if (require.main === module).
func runsOnLoad(use js.Token) bool {
	return use.RunsOnLoad() || use.Skip(-2).Starts("if", "(") && use.Skip(-2).RunsOnLoad()
}
