package policy

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const importsSync, callsSync = `import { sync } from "@acme/sync";`, `await sync();`

var _ = rule.Declare(rule.Rule{
	ID:        "policy/not-followed",
	Severity:  rule.Error,
	Platforms: withCode,
	Summary:   "Code that could not be followed may break an allow-list",
	Explanation: "An allow-list holds only if all that the code reaches is known. It is not known past a dependency, an install script, " +
		"generated code or a limit of the analysis. Name a dependency that you have vetted under `trusted`. " +
		"A program that `allow.programs` lists is trusted with whatever it does.",
	Bad:   example(`{ "allow": { "hosts": ["notes.example.com"] } }`, importsSync, callsSync),
	Good:  example(`{ "allow": { "hosts": ["notes.example.com"] }, "trusted": ["@acme/*"] }`, importsSync, callsSync),
	Needs: rule.Needs(analyzers.Reach),
	Check: func(pass *rule.Pass) {
		settings := rule.Get(pass, analyzers.Input).Config
		if len(limited(settings, reach.OnMachine)) == 0 {
			return
		}
		var found breaches
		causes := map[*breach]*reach.Unseen{}
		for _, owner := range rule.Get(pass, analyzers.Reach)().Owners {
			for _, unseen := range owner.Unseen {
				if unseen.IsEcho || len(limited(settings, unseen.Kinds)) == 0 || isJudgedElsewhere(settings, unseen) {
					continue
				}
				key := breachKey{unseen.Reason, unseen.Site.Span()}
				if unseen.Cause == reach.InDependency { // one entry of "trusted" answers for all its calls
					key = breachKey{what: unseen.Reason}
				}
				causes[found.add(key, unseen.Site.Span(), owner)] = unseen
			}
		}
		for _, b := range found.all {
			unseen := causes[b]
			problem := rule.Problem{
				Span:    b.span,
				Message: fmt.Sprintf("%s may break %s: %s", b.subject(), prose.And(limited(settings, unseen.Kinds)), b.what),
				Help:    acceptByHand,
				Related: b.related(),
			}
			switch unseen.Cause {
			case reach.InDependency:
				problem.Help = fmt.Sprintf(`vet %s, and add %q to "trusted"`, unseen.Dependency, unseen.Dependency)
			case reach.InProgram:
				problem.Help = "name the programs that may run in allow.programs"
			}
			pass.Report(problem)
		}
	},
})

// limited names the allow-lists that there are for some kinds.
func limited(settings *config.Config, kinds []reach.Kind) (names []string) {
	for _, kind := range kinds {
		if settings.Limits(string(kind)) {
			names = append(names, "allow."+string(kind))
		}
	}
	return names
}

func isJudgedElsewhere(settings *config.Config, unseen *reach.Unseen) bool {
	switch unseen.Cause {
	case reach.InDependency:
		return settings.Trusts(unseen.Dependency)
	case reach.InProgram:
		return settings.Lists(string(reach.Programs))
	default:
		return unseen.Cause == reach.InTarget
	}
}
