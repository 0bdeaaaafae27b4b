package runtime

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// eachStartUpUse visits the calls that every start of a stdio server makes, each with the name that it calls.
func eachStartUpUse(pass *rule.Pass, wanted func(*behavior.Use) bool, visit func(*behavior.Trail, *behavior.Use, *js.File, js.Token)) {
	if !slices.ContainsFunc(rule.Get(pass, analyzers.Code).Servers, func(s model.Server) bool { return s.Stdio }) {
		return
	}
	modules := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool { return root.Role == behavior.Module })
	eachUse(modules, func(trail *behavior.Trail, use *behavior.Use) {
		if use.Conditional || !wanted(use) {
			return
		}
		if span := use.Site.Span(); rule.Get(pass, analyzers.Own)(span) {
			tokens := rule.Get(pass, analyzers.Syntax).Tokens(span.File)
			visit(trail, use, tokens, tokens.At(span.End-1))
		}
	})
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/working-directory",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A stdio server makes a folder under the working directory as it starts",
	Explanation: "The client chooses the working directory. Desktop apps start servers in `/` or their own folder, where making a folder " +
		"throws, and an editor in the user's project, where it is litter. A failure that the code catches is not reported.",
	Bad:   stdioServer(`import { mkdirSync } from "node:fs";`, `mkdirSync(process.cwd() + "/notes", { recursive: true });`+"\n"+connect),
	Good:  stdioServer(`import { mkdirSync } from "node:fs";`+"\n"+`import { homedir } from "node:os";`, `mkdirSync(homedir() + "/notes", { recursive: true });`+"\n"+connect),
	Needs: needsFlow(analyzers.Code, analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		makesFolder := func(use *behavior.Use) bool { return use.Path == "node:fs.mkdirSync" || use.Path == "node:fs.mkdir" }
		eachStartUpUse(pass, makesFolder, func(trail *behavior.Trail, use *behavior.Use, tokens *js.File, callee js.Token) {
			folder := node.PathsIn(tokens).At(callee.Skip(2))
			isRelative := folder.Base == node.Relative && folder.Rest != "" && !strings.HasPrefix(folder.Rest, "/") && !strings.Contains(folder.Rest, ":")
			// Flow follows a path through fields and parameters, and the tokens through constants that loading has worked out.
			isPassed := always(argument(use, 0), startsAtWorkingDirectory) && !isTried(trail)
			if (folder.Base == node.WorkingDirectory || isRelative || isPassed) && !callee.IsInTry() && !callee.Next().Closer().Next().Is(".") && !tokens.Has("chdir") {
				pass.ReportOnce(callee.Span(), rule.Problem{
					Span:    callee.Span(),
					Message: "this makes a folder under the working directory, so the server will not start for a client that runs it in an unwritable one",
					Help:    "put it under os.homedir() or os.tmpdir(), or take the folder from a setting",
				})
			}
		})
	},
})

func startsAtWorkingDirectory(folder behavior.Shape) bool {
	return folder.Kind == behavior.Text && len(folder.Pieces) > 1 && folder.Pieces[0].Path == "process.cwd()"
}

// isTried reports whether one of the calls on a trail is in a try block.
func isTried(trail *behavior.Trail) bool {
	for ; trail.Call != nil; trail = trail.Caller {
		if at := trail.Call.Site.Span(); at.IsValid() && js.TokenAt(at).IsInTry() {
			return true
		}
	}
	return false
}

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/lingering-timer",
	Severity:  rule.Warning,
	Platforms: model.MCP,
	Summary:   "A repeating timer keeps a stdio server alive after its client has gone",
	Explanation: "A stdio server ends when its input does, unless a timer holds the process. A client that crashes, or that started the " +
		"server through `npx`, sends it no signal, so orphans pile up. The rule is silent when the code watches standard input or its parent.",
	Bad:   stdioServer("", "setInterval(() => server.sendToolListChanged(), 60_000);\n"+connect),
	Good:  stdioServer("", "setInterval(() => server.sendToolListChanged(), 60_000).unref();\n"+connect),
	Needs: needsFlow(analyzers.Code, analyzers.Syntax),
	Check: func(pass *rule.Pass) {
		syntax := rule.Get(pass, analyzers.Syntax)
		eachStartUpUse(pass, func(use *behavior.Use) bool { return use.Path == "setInterval" }, func(_ *behavior.Trail, _ *behavior.Use, tokens *js.File, callee js.Token) {
			if tokens.Has("unref") || slices.ContainsFunc([]string{"stdin", "onclose", "ppid"}, syntax.Uses) || mayNotLast(callee) {
				return
			}
			pass.ReportOnce(callee.Span(), rule.Problem{
				Span:    callee.Span(),
				Message: "this timer keeps the process alive after the client has closed standard input",
				Help:    "call .unref() on the timer",
				Fixes:   unref(callee),
			})
		})
	},
})

// unref needs consent, since the timer may be what keeps the process alive for other work.
func unref(setInterval js.Token) []rule.Fix {
	end := setInterval.Next().Closer()
	if !setInterval.Is("setInterval") || !end.Is(")") {
		return nil
	}
	return []rule.Fix{{Title: "call .unref()", Edits: []source.Edit{end.Append(".unref()")}}}
}

// mayNotLast reports whether the block that sets a timer may return before that, or may stop the timer.
// At the top of a file only the timer's own callback counts.
func mayNotLast(setInterval js.Token) bool {
	opener := setInterval.Opener()
	if opener.Kind() == js.None {
		opener = setInterval.Next()
	}
	for t, block := opener, opener.Through(opener.Closer()); block.Contains(t.Span()); t = t.Next() {
		if t.Starts("process", ".", "on", "(") && strings.HasPrefix(t.Skip(4).Value(), "SIG") { // a client that has gone sends none
			t = t.Skip(3).Closer()
		}
		if t.Is("clearInterval", "exit") || t.Is("return") && t.Span().Start < setInterval.Span().Start {
			return true
		}
	}
	return false
}
