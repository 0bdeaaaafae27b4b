package security

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/exposure"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// logger matches the path or the spelling of a callee that logs. A method's name is not enough: users.info({ token }).
var logger = lazy.Regexp(`(?i)^console\.\w+$|std(?:out|err)\.write$|sendLoggingMessage$|^(?:debug|info|warn)$|` +
	`\blog(?:ger|error|info|debug|warn(?:ing)?|message)?$|(?:\blog|logger|pino|winston|bunyan|consola|signale)\b.*\.(?:trace|debug|info|warn|error)$`)

// page matches an app's HTML, which goes to a browser with the key that is made for one, and not to the model.
var page = lazy.Regexp(`(?i)^\s*<(?:!doctype|html)`)

// tlsOptions are those in which a request is meant to be given a key.
var tlsOptions = []string{"key", "cert", "pfx", "ca"}

var _ = rule.Declare(rule.Rule{
	ID:        "security/leaked-credential",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "A credential or the whole environment is logged, returned or sent out",
	Explanation: "Clients keep a server's log in a file that users attach to bug reports, and a result goes to the model and stays in the conversation. " +
		"The rule follows `process.env` as a whole, a variable or setting whose name says that it is a credential, the headers on an axios error, " +
		"and files such as `~/.ssh/id_rsa` or `~/.aws/credentials`. A request may carry one credential, but not such a file or the whole environment. " +
		"A part of a credential, or whether it is set, does not count.",
	Weakness: rule.Weakness{CWE: 532, Score: 6.5},
	Bad:      exposure.Example("", "title", "console.error(`Opening ${title} with ${process.env.NOTES_TOKEN}`);"),
	Good:     exposure.Example("", "title", "console.error(`Opening ${title} with ${process.env.NOTES_TOKEN ? \"a\" : \"no\"} token`);"),
	Needs:    rule.Needs(analyzers.Flow, analyzers.Syntax, analyzers.Own),
	Check: func(pass *rule.Pass) {
		syntax := rule.Get(pass, analyzers.Syntax)
		report := func(path behavior.Path, at source.Span, fate, help string) {
			if rule.Get(pass, analyzers.Own)(at) && (path != behavior.RequestHeaders || syntax.Uses("Authorization")) {
				pass.ReportOnce([2]any{at, behavior.SecretAt(path)}, rule.Problem{Span: at, Message: fmt.Sprintf("%s %s", behavior.SecretAt(path), fate), Help: help})
			}
		}
		const leaveOut = "leave it out, or say only whether it is set"
		roots := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return !root.IsTyped() })
		behavior.Walk(roots, func(trail *behavior.Trail, body *behavior.Body) {
			for _, use := range body.Uses {
				for _, path := range secretsGiven(use) {
					switch {
					case use.Effect == behavior.Requests && (path == behavior.Environment || behavior.RootOf(path) == behavior.CredentialFile):
						report(path, use.Site.Span(), "is sent out in this request", "send only the credential that the user has configured for this service")
					case use.Effect == behavior.NoEffect && logs(use) && (behavior.RootOf(use.Path) == "console" || !syntax.Uses("redact")):
						report(path, loggingCall(trail, use), "is written to the log, where anyone who reads that can use it", leaveOut)
					}
				}
			}
		})
		eachResult(pass, func(_ *behavior.Root, shape behavior.Shape) {
			for _, path := range secretsIn(shape) {
				if !page().MatchString(shape.Prefix()) {
					report(path, shape.Site.Span(), "is part of a result, so the model reads it and the conversation keeps it", leaveOut)
				}
			}
		})
	},
})

// secretsIn returns the paths of the secrets in a shape itself.
func secretsIn(shape behavior.Shape) (paths []behavior.Path) {
	add := func(path behavior.Path) {
		if behavior.SecretAt(path) != "" {
			paths = append(paths, path)
		}
	}
	add(shape.Path)
	for _, path := range shape.Copies {
		add(path)
	}
	for _, piece := range shape.Pieces {
		add(piece.Path)
	}
	return paths
}

// secretsGiven returns the paths of the secrets in the arguments of a use.
func secretsGiven(use *behavior.Use) (paths []behavior.Path) {
	arguments := slices.Concat(use.Arguments...)
	for i := range arguments {
		if use.Effect == behavior.Requests {
			arguments[i].Fields = slices.DeleteFunc(slices.Clone(arguments[i].Fields), func(f behavior.Field) bool { return slices.Contains(tlsOptions, f.Name) })
		}
	}
	eachShape(arguments, nil, func(shape behavior.Shape) { paths = append(paths, secretsIn(shape)...) })
	return paths
}

func logs(use *behavior.Use) bool {
	return logger().MatchString(use.Path) || logger().MatchString(use.Site.Span().Text())
}

// loggingCall returns where the code asks for a log entry, outside any logger of its own.
func loggingCall(trail *behavior.Trail, use *behavior.Use) source.Span {
	at := use.Site.Span()
	for ; trail.Call != nil && logger().MatchString(trail.Call.Site.Span().Text()); trail = trail.Caller {
		at = trail.Call.Site.Span()
	}
	return at
}
