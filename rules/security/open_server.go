package security

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// httpTransports are what the SDKs serve HTTP with. None checks a request unless it is told to.
var httpTransports = []string{
	"StreamableHTTPServerTransport", "NodeStreamableHTTPServerTransport", "WebStandardStreamableHTTPServerTransport",
	"SSEServerTransport", "createMcpHandler",
}

// minProtection is the length of the shortest name that protection matches. Most names are shorter.
const minProtection = len("mcpAuth")

var (
	// protection matches the SDKs' options, middleware and guarded apps, and what authors call their own.
	protection = lazy.Regexp(`(?i)allowed_?(?:hosts|origins)|rebinding|bearerauth|basicauth|mcpauth|` +
		`^(?-i:(?:hostHeader|localhostHost|localhostOrigin|origin)Validation|validate(?:Host|Origin)Header|createMcp\w+App$)`)
	// authentication matches the name of a middleware that may ask for a credential.
	authentication = lazy.Regexp(`(?i)auth|jwt|passport|bearer|api_?key|token|protect|guard|clerk`)
)

func httpServerWith(options string) rule.Example {
	return rule.Example{"src/index.ts": `import { createServer } from "node:http";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";

createServer(async (request, response) => {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  server.tool("note_list", "Lists the notes.", () => ({ content: [] }));
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined` + options + ` });
  await server.connect(transport);
  await transport.handleRequest(request, response);
}).listen(4310, "127.0.0.1");
`}
}

var _ = rule.Declare(rule.Rule{
	ID:        "security/open-http-server",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "An HTTP server checks neither Host, Origin nor a credential",
	Explanation: "Any web page that the user opens can point its own host name at the user's machine (DNS rebinding), and then call every tool. " +
		"Listening on loopback does not stop that, and nor does comparing Origin with Host, since the page chooses both. MCP requires a server to validate Origin. " +
		"The rule looks for any sign of a check in the package's own code, and does not judge one that it finds. A handler that the package exports, and does not listen with, is left to its host.",
	Weakness: rule.Weakness{CWE: 346, Score: 7.6},
	Bad:      httpServerWith(""),
	Good:     httpServerWith(`, enableDnsRebindingProtection: true, allowedHosts: ["127.0.0.1:4310"]`),
	Needs:    rule.Needs(analyzers.Syntax, analyzers.Own),
	Check: func(pass *rule.Pass) {
		syntax := rule.Get(pass, analyzers.Syntax)
		var transports []model.Call
		for _, name := range httpTransports {
			transports = append(transports, syntax.Calls(name)...)
		}
		if len(transports) == 0 {
			return
		}
		listeners := slices.Concat(syntax.Calls("listen"), syntax.Calls("serve"))
		isChecked, selfComparison := findRequestCheck(syntax.Files(), rule.Get(pass, analyzers.Own))
		if len(listeners) == 0 || isChecked {
			return
		}
		at := transports[0].Span
		listener := listeners[max(slices.IndexFunc(listeners, func(call model.Call) bool { return call.Span.File == at.File }), 0)]
		problem := rule.Problem{
			Span:    at,
			Message: "this serves HTTP with no check of Host, Origin or a credential, so any web page that the user opens can call the tools",
			Help:    "refuse a request whose Host is not on a fixed list, as the SDK's localhostHostValidation does, or require a bearer token",
			Related: []rule.Related{{Span: listener.Span, Message: "the server listens here"}},
		}
		if selfComparison.IsValid() {
			problem.Span = selfComparison
			problem.Message = "the server checks Origin only against Host, and a web page chooses both, so any that the user opens can call the tools"
		}
		pass.Report(problem)
	},
})

// findRequestCheck looks for any sign that the package's own code asks who sends a request. A call that
// only sets Origin against Host is none, and its place is returned.
func findRequestCheck(files []*source.File, isOwn func(source.Span) bool) (isChecked bool, selfComparison source.Span) {
	var readsOrigin bool
	for _, file := range files {
		for token := range js.Of(file).Tokens() {
			header := headerRead(token)
			isSign := token.Kind() == js.Name && (isMiddleware(token) || len(token.Text()) >= minProtection && protection().MatchString(token.Text()))
			switch {
			case header == "" && !isSign, !isOwn(token.Span()):
			case header == "origin":
				readsOrigin = true
			case header == "host" && comparesWithOrigin(token.Opener(), files):
				selfComparison = token.Opener().Previous().Span()
			default:
				return true, source.Span{}
			}
		}
	}
	return readsOrigin && !selfComparison.IsValid(), selfComparison
}

// isMiddleware reports whether a name seems to be authentication that a route is given: app.use(requireAuth).
func isMiddleware(name js.Token) bool {
	call := name.Opener()
	return call.Is("(") && call.Previous().IsMember() && call.Previous().Is("use", "all", "post", "register", "addHook") &&
		authentication().MatchString(name.Text())
}

// headerRead returns the header that a token names, in lower case, if that tells who sends a request and
// is read from one: req.headers.host, req.headers["x-api-key"], req.get("Origin") or { host } = req.headers.
func headerRead(token js.Token) string {
	before, opener := token.Previous(), token.Opener()
	var isRead bool
	switch {
	case token.Kind() == js.Name && token.IsMember():
		isRead = before.Previous().Is("headers", "query") && !token.Next().Is("=")
	case token.Kind() == js.String && before.Is("["):
		isRead = before.Previous().Is("headers", "?.") && !before.Closer().Next().Is("=")
	case token.Kind() == js.String && before.Is("("):
		isRead = token.Next().Is(")") && before.Previous().Is("get", "header", "getHeader")
	case opener.Is("{") && before.Is("{", ","):
		isRead = opener.Closer().Next().Is("=") && opener.Closer().Skip(4).Is("headers")
	}
	// To build the request's URL, or to echo its origin, checks nothing.
	if !isRead || opener.Previous().Is("URL", "setHeader") || isInTemplate(token) {
		return ""
	}
	if name := strings.ToLower(token.Value()); name == "host" || name == "origin" || name == "cookie" || secret.IsCredentialName(name) {
		return name
	}
	return ""
}

// isInTemplate reports whether a read ends a substitution: `http://${req.headers.host}`.
func isInTemplate(token js.Token) bool {
	return token.Next().Kind() == js.Template && strings.HasPrefix(token.Next().Text(), "}")
}

// comparesWithOrigin reports whether a call is given the origin, the host and nothing else, and its
// function is one of the package's own that knows no local name: sameSite(origin, req.headers.host).
func comparesWithOrigin(call js.Token, files []*source.File) bool {
	arguments, callee := call.Items(), call.Previous()
	isOrigin := func(first js.Token) bool { return first.Is("origin") || first.Skip(4).Is("origin") }
	if !call.Is("(") || callee.Kind() != js.Name || len(arguments) != 2 || !slices.ContainsFunc(arguments, isOrigin) {
		return false
	}
	return slices.ContainsFunc(files, func(file *source.File) bool {
		code := js.Of(file)
		return (code.Has("function", callee.Text()) || code.Has("const", callee.Text())) && !code.Says("localhost", "127.0.0.1")
	})
}
