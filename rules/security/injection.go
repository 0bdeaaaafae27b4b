package security

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/exposure"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "security/command-injection",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform,
	Summary:   "An argument reaches a shell, or chooses the program to run",
	Explanation: "`exec`, `shell: true` and `sh -c` hand their text to a shell, which runs whatever an argument adds to " +
		"it. Double quotes and `JSON.stringify` do not help, because `$(...)` is still expanded inside them. " +
		"It is a warning when only a line break gets through, when the tool takes a whole command and says so, and when " +
		"the code splits a command at its spaces, so that an argument can add only words.",
	Weakness: rule.Weakness{CWE: 78, Score: 9.8},
	Routed:   true,
	Bad:      exposure.Example(`import { execSync } from "node:child_process";`, "name", "return execSync(`git log -- \"${name}\"`).toString();"),
	Good:     exposure.Example(`import { execFileSync } from "node:child_process";`, "name", `return execFileSync("git", ["log", "--", name]).toString();`),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.ShellCommand: func(route *behavior.Route) exposure.Verdict {
			verdict := exposure.Verdict{
				Consequence: fmt.Sprintf("a caller can run any command by way of %q", route.Passes),
				Help:        "call execFile or spawn with a fixed program, an array of arguments and no shell",
			}
			if route.Whole || route.Flaw == behavior.Insufficient {
				verdict.Consequence = "a caller can run any command"
			}
			if hidesItsShell(route) {
				return verdict
			}
			return unlessByDesign(route, verdict, "command")
		},
		behavior.RemoteCommand: func(route *behavior.Route) exposure.Verdict {
			return unlessByDesign(route, exposure.Verdict{
				Severity:    rule.Warning,
				Consequence: "a caller can run any command in the shell on the other side",
				Help:        "that shell parses the line again: allow only known values, or put the value in single quotes, and write each ' in it as '\\''",
			}, "command")
		},
		behavior.Program: func(route *behavior.Route) exposure.Verdict {
			verdict := exposure.Verdict{Consequence: "a caller can run any program", Help: "look the program up in a fixed table"}
			if route.FixedName {
				verdict.Consequence = "a caller can choose any folder for the program that it runs"
			}
			return unlessByDesign(route, verdict, "program")
		},
		behavior.CommandWords: func(*behavior.Route) exposure.Verdict {
			return exposure.Verdict{
				Severity:    rule.Warning,
				Consequence: "a caller can add options and operands with a space",
				Help:        "build the array of arguments directly, with the value as one element, and do not split a command line",
			}
		},
	}),
})

// unlessByDesign makes a warning of a verdict on an argument that is the whole of what is run.
func unlessByDesign(route *behavior.Route, verdict exposure.Verdict, what string) exposure.Verdict {
	if !route.Confined {
		verdict.Severity = rule.Warning
		verdict.Help = "offer fixed operations that take the value as data; if running any " + what + " is the purpose, have the user confirm each call, and say so in a suppression"
	}
	return verdict
}

var _ = rule.Declare(rule.Rule{
	ID:        "security/option-injection",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "An argument can be read as a program's option",
	Explanation: "An array of arguments keeps the shell out, but the program still reads a word that starts with `-` as an " +
		"option. Many have one that writes a file or runs a command: `git log --output=FILE`, `ssh -oProxyCommand=...`, " +
		"`kubectl --server=URL`. A word that follows `--`, or an option that may take a value, is not reported.",
	Weakness: rule.Weakness{CWE: 88, Score: 7.3},
	Routed:   true,
	Bad:      exposure.Example(`import { execFileSync } from "node:child_process";`, "name", `return execFileSync("git", ["log", name]).toString();`),
	Good:     exposure.Example(`import { execFileSync } from "node:child_process";`, "name", `return execFileSync("git", ["log", "--", name]).toString();`),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.ProgramOption: func(route *behavior.Route) exposure.Verdict {
			verdict := exposure.Verdict{
				Consequence: "a caller can give the program an option",
				Help:        `put "--" before it (for a revision of git's, "--end-of-options"), or refuse a value that starts with "-"`,
			}
			if !route.Whole {
				verdict.Help = "look the option's name up in a fixed table"
			}
			if route.Trail.Root.IsTyped() {
				verdict.Severity = rule.Note
			}
			return verdict
		},
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "security/code-injection",
	Severity:  rule.Error,
	Platforms: model.AnyPlatform,
	Summary:   "An argument is evaluated as code",
	Explanation: "`eval`, `Function` and `node:vm` run their text with all the rights of the process or the page. " +
		"A `vm` context is no security boundary. `import()` and `require` run any file that an argument leads to.",
	Weakness: rule.Weakness{CWE: 95, Score: 9.3},
	Routed:   true,
	Bad:      exposure.Example("", "filter", "return new Function(\"note\", `return ${filter}`)({});"),
	Good:     exposure.Example("", "filter", `return new Function("filter", "return filter.length")(filter);`),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.HostCode: func(route *behavior.Route) exposure.Verdict {
			return unlessByDesign(route, exposure.Verdict{Consequence: "a caller can run any code", Help: "parse the value, or pass it to the code as data"}, "code")
		},
		behavior.ModuleName: func(*behavior.Route) exposure.Verdict {
			return exposure.Verdict{Consequence: "a caller can run any module on the machine", Help: "look the module up in a fixed table"}
		},
	}),
})

var _ = rule.Declare(rule.Rule{
	ID:        "security/page-script-injection",
	Severity:  rule.Warning,
	Platforms: model.AnyPlatform,
	Summary:   "An argument becomes part of a page script",
	Explanation: "A script that is sent to a page runs with that site's cookies and storage. An argument that is " +
		"spliced into it can close the quotes around it and add code. An ordinary value, such as a selector that " +
		"holds a quote, breaks the script.",
	Weakness: rule.Weakness{CWE: 94, Score: 6.1},
	Routed:   true,
	Bad:      exposure.Example("", "selector", "return ctx.tab.evaluate(`document.querySelector('${selector}').innerText`);"),
	Good:     exposure.Example("", "selector", "return ctx.tab.evaluate(`document.querySelector(${JSON.stringify(selector)}).innerText`);"),
	Needs:    exposure.Needs,
	Check: exposure.Check(exposure.Judges{
		behavior.PageScript: func(route *behavior.Route) exposure.Verdict {
			verdict := exposure.Verdict{
				Consequence: "a caller can run any script in the user's page",
				Help:        "splice in JSON.stringify of the value, with no quotes around it, or pass it as an argument of a function",
			}
			if !route.Confined {
				verdict.Help = "offer fixed scripts that take the value as data; if running any script is the purpose, suppress this with a reason"
			}
			return verdict
		},
	}),
})
