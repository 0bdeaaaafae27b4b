package runtime

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var stdoutWriters = []behavior.Path{
	"console.log", "console.info", "console.debug", "console.dir", "console.table", "console.count", "console.timeEnd", "process.stdout.write",
}

// httpModules are in the names of the modules through which a server may also serve over HTTP.
var httpModules = []string{"http", "Http", "/sse", "express", "fastify", "hono", "fastmcp", "@modelcontextprotocol/node"}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/stdout",
	Severity:  rule.Warning,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "The code writes to standard output, which carries the protocol",
	Explanation: "Weavetab and stdio MCP servers send JSON-RPC over standard output. Any other line there is a parse error to the client, and some clients disconnect. " +
		"`console.log`, `console.info` and `console.debug` write there, and so does `config()` of dotenv 17 unless it is told to be quiet. " +
		"So do pino, bunyan, signale, tslog and winston's Console transport by default, and a program that a handler starts with `stdio: \"inherit\"`. " +
		"A plugin's commands, a server's `--help` and a server that only speaks HTTP may print.",
	Bad:   pluginWith(`onLoad() { console.log("notes are ready"); }`),
	Good:  pluginWith(`onLoad(ctx) { ctx.logger.info("notes are ready"); }`),
	Needs: needsFlow(analyzers.Code, analyzers.PackageJSON, analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		code, written, r := rule.Get(pass, analyzers.Code), assigned(pass), newReporter(pass)
		stdio := slices.IndexFunc(code.Servers, func(s model.Server) bool { return s.Stdio })
		if written["process.stdout.write"] || written["globalThis.console"] || written["global.console"] {
			return
		}
		help := "write to standard error, with console.error"
		report := func(root *behavior.Root, span source.Span) {
			problem := rule.Problem{Span: span, Message: "this writes to standard output, where the client expects only protocol messages", Help: help}
			if code.Plugin == nil {
				problem.Fixes = logToStandardError(span, rule.Get(pass, analyzers.Syntax))
			}
			r.report(root, problem)
		}
		reportWrites := func(roots []*behavior.Root, mayBeOff bool) {
			behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
				// Where a setting chooses between the two streams, the author has thought of this.
				switches := slices.ContainsFunc(body.Uses, func(use *behavior.Use) bool {
					return use.Conditional && (use.Path == "console.error" || use.Path == "process.stderr.write")
				})
				for _, use := range body.Uses {
					if trail.Root.Definition != nil && !use.Conditional && inheritsStdout(use) {
						r.report(trail.Root, rule.Problem{
							Span:    use.Site.Span(),
							Message: "this program inherits standard output, where the client expects only protocol messages",
							Help:    `pass stdio: ["ignore", 2, 2], which sends its output to standard error`,
						})
					}
					if !slices.Contains(stdoutWriters, use.Path) || written[use.Path] || mayBeScript(trail.Root, use) {
						continue
					}
					if isExcused := use.Conditional && (mayBeOff || switches || isMinified(use.Site.Span())); !isExcused {
						report(trail.Root, use.Site.Span())
					}
				}
			})
		}
		switch {
		case code.Plugin != nil:
			help = "use the logger of onLoad's context, or console.error"
			reportWrites(inHostProcess(pass), false)
		case stdio >= 0:
			// Start-up has been run, which shows what it prints on the way to serving and on no other.
			for _, span := range code.Servers[stdio].Prints {
				report(nil, span)
			}
			mayUseHTTP := slices.ContainsFunc(code.Imports, func(imported model.Import) bool {
				return slices.ContainsFunc(httpModules, func(part string) bool { return strings.Contains(imported.Specifier, part) })
			})
			// What two servers offer is filed under the first, so a later one's tools are its alone. So may be those
			// that a start over stdio did not offer.
			hasOwn := slices.ContainsFunc(code.Definitions, func(d *model.Definition) bool { return !d.Inferred })
			isOfAnother := func(d *model.Definition) bool {
				return slices.ContainsFunc(code.Servers[stdio:], func(s model.Server) bool { return !s.Stdio && s.Scope == d.Scope }) ||
					d.Inferred && hasOwn && rule.Get(pass, analyzers.Syntax).Uses("createMcpHandler")
			}
			reportWrites(rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return root.Definition != nil && !isOfAnother(root.Definition) }), mayUseHTTP)
		default:
			return
		}
		checkLoggers(r)
		checkConsola(r, written)
		if !written["process.env.DOTENV_CONFIG_QUIET"] {
			checkDotenv(r)
		}
	},
})

// minifiedLine is in bytes.
const minifiedLine = 1000

// isMinified reports whether a place may be in an inlined library, such as its debugging switch.
func isMinified(span source.Span) bool {
	return len(span.Line().Text()) > minifiedLine
}

// checkDotenv leaves out "dotenv/config", which is quiet by default.
func checkDotenv(r reporter) {
	declared, ok := npm.ParseRange(rule.Get(r.pass, analyzers.PackageJSON).Get("dependencies", "dotenv").Str())
	if !ok || !strings.HasPrefix(declared.Floor(), "17.") {
		return
	}
	mayBeQuiet := func(options behavior.Shape) bool {
		return options.Kind == behavior.Opaque || options.Open || options.Field("quiet") != nil
	}
	eachUse(inHostProcess(r.pass), func(_ *behavior.Trail, use *behavior.Use) {
		if use.Path == "dotenv.config" && !slices.ContainsFunc(argument(use, 0), mayBeQuiet) {
			r.report(nil, rule.Problem{
				Span:    use.Site.Span(),
				Message: "dotenv 17 prints a banner to standard output, where the client expects only protocol messages",
				Help:    "pass { quiet: true }",
			})
		}
	})
}
