package permission

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "permission/missing",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A registration or hook lacks its permission, so the host skips it",
	Explanation: "Tools, prompts, resources and commands each need `add` in their own category of `permissions`. " +
		"An override or removal needs the tool's exact name in `tools.override` or `tools.remove`, and a hook needs its flag under `hooks`. " +
		"Without it the plugin still loads, and the host leaves at most a line on stderr. " +
		"The SDK's preflight does not open the code, so it notices only commands that the manifest lists.",
	Bad:   rule.Example{"weavetab.json": `{"permissions": {"tools": {"add": false}}}`},
	Good:  rule.Example{"weavetab.json": `{"permissions": {"tools": {"add": true, "reason": "Adds the note tools"}}}`},
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted, analyzers.Grants, analyzers.Manifest, analyzers.Hosts, analyzers.ManifestTypos),
	Check: func(pass *rule.Pass) {
		grants := rule.Get(pass, analyzers.Grants)
		remedies := map[grant.Need]rule.Problem{}
		for _, group := range byCall(skippedForGrants(pass)) {
			first := group[0]
			problem, ok := remedies[first.need]
			if !ok {
				problem = remedyAtCause(pass, grants, first.need)
				remedies[first.need] = problem
			}
			subject := first.definition.String()
			if len(group) > 1 {
				subject += fmt.Sprintf(" and %d more from this call", len(group)-1)
			}
			problem.Span, problem.Severity = first.place(), first.verdict.Severity()
			problem.Message = fmt.Sprintf("%s will skip %s: %s", first.verdict.Subject(), subject, lack(first.need))
			pass.Report(problem)
		}
		if _, reported := remedies[addCommands]; !reported {
			checkListedCommands(pass, grants)
		}
	},
})

var addCommands = grant.Need{Category: "commands", Key: "add"}

// A skip is a definition that some release drops for want of a grant.
type skip struct {
	definition *model.Definition
	need       grant.Need
	verdict    host.Verdict
}

func (s skip) place() source.Span { return s.definition.Registration.Or(s.definition.Span) }

// byCall groups the skips that one call makes, as in a loop, for want of the same grant.
func byCall(skipped []skip) [][]skip {
	type cause struct {
		place source.Span
		need  grant.Need
	}
	var groups [][]skip
	index := map[cause]int{}
	for _, s := range skipped {
		key := cause{s.place(), s.need}
		if i, ok := index[key]; ok {
			groups[i] = append(groups[i], s)
		} else {
			index[key], groups = len(groups), append(groups, []skip{s})
		}
	}
	return groups
}

func skippedForGrants(pass *rule.Pass) []skip {
	var skipped []skip
	mounted := rule.Get(pass, analyzers.Mounted)
	for _, d := range rule.Get(pass, analyzers.Code).Definitions {
		if verdict := mounted.Where(d, mount.NotGranted); verdict.Holds() {
			need, _ := grant.NeedOf(d)
			skipped = append(skipped, skip{d, need, verdict})
		}
	}
	return skipped
}

// checkListedCommands is the one cross-check that the SDK makes itself.
func checkListedCommands(pass *rule.Pass, grants *analyzers.Permissions) {
	listed := rule.Get(pass, analyzers.Manifest).Get().Member("commands")
	verdict := rule.Get(pass, analyzers.Hosts).Where(host.FindSurface(model.Command).In)
	granted := grants.Manifest.Commands()
	if len(listed.Value.Elements()) == 0 || !verdict.Holds() || granted.IsTrue() {
		return
	}
	problem := remedyAtCause(pass, grants, addCommands)
	problem.Span = listed.KeySpan
	problem.Message = `the SDK will refuse to publish the plugin: the manifest lists commands, and "commands.add" is not granted`
	if granted.Truthy() {
		problem.Severity = rule.Warning
		problem.Message = "`weavetab build` will fail: the manifest lists commands, and \"commands.add\" is not exactly true"
	}
	pass.Report(problem)
}

func lack(need grant.Need) string {
	if need.Item != "" {
		return fmt.Sprintf("%q does not list it", need)
	}
	return fmt.Sprintf("%q is not granted", need)
}

// remedyAtCause is remedy, pointing at the typo in the manifest that is the cause, if there is one.
func remedyAtCause(pass *rule.Pass, grants *analyzers.Permissions, need grant.Need) rule.Problem {
	problem, path := remedy(grants, need), []string{"permissions", need.Category, need.Key}
	if typo := rule.Get(pass, analyzers.ManifestTypos)(path...); typo != nil && typo.Fault == manifest.WrongType {
		problem.Related[0] = rule.Related{Span: typo.Span, Message: typo.Message, IsCause: true}
		if len(typo.Path) == 2 { // the remedy gives the category a reason as well
			problem.Related = append(problem.Related, rule.Related{
				Span: grants.Where(need.Category), Message: "the permission is asked for here", Explains: "permission/no-reason",
			})
		}
	}
	for _, item := range grants.Manifest.Strings(need.Category, need.Key) {
		if host.FindBuiltIn(need.Item) != nil && host.FindBuiltIn(item.Text) == nil && suggest.Certain(item.Text, []string{need.Item}) != "" {
			problem.Help = fmt.Sprintf("correct %q to %q in weavetab.json", item.Text, need.Item)
			problem.Related = []rule.Related{{Span: item.Span, Message: "this name is misspelt", IsCause: true}}
			problem.Fixes[0].Edits = manifest.Replace(item, jsontree.NewString(need.Item))
			break
		}
	}
	return pass.BlameSpelling(problem, path...)
}

// remedy fills in what is the same for every definition with that need.
func remedy(grants *analyzers.Permissions, need grant.Need) rule.Problem {
	spelt := grants.Spelt(need)
	problem := rule.Problem{Fixes: []rule.Fix{{Title: "grant " + spelt.String(), Edits: grants.Grant(need)}}}
	value := "true"
	if need.Item != "" {
		value = fmt.Sprintf("[%q]", need.Item)
		problem.Fixes[0].Title += " for " + need.Item
	}
	category := fmt.Sprintf(`%q: { %q: %s, "reason": "..." }`, spelt.Category, spelt.Key, value)
	switch written := grants.Manifest.Get(need.Category, spelt.Key).Value; {
	case grants.Manifest.IsLegacy() && need.Item == "":
		problem.Help = fmt.Sprintf(`add %q to "permissions"`, need)
	case grants.IsMisshapen():
		problem.Help = fmt.Sprintf(`write "permissions" as an object with %s`, category)
	case written.Type() == jsontree.Array && need.Item != "":
		problem.Help = fmt.Sprintf(`add %q to "permissions.%s"`, need.Item, spelt)
	case written != nil:
		problem.Help = fmt.Sprintf(`set "permissions.%s" to %s`, spelt, value)
	case grants.Written(spelt.Category).Type() == jsontree.Object:
		problem.Help = fmt.Sprintf(`add %q: %s to "permissions.%s"`, spelt.Key, value, spelt.Category)
	case grants.Written(spelt.Category) != nil:
		problem.Help = fmt.Sprintf(`write %s under "permissions"`, category)
	default:
		problem.Help = fmt.Sprintf(`add %s to "permissions"`, category)
	}
	problem.Help += " in weavetab.json"
	place := rule.Related{Span: grants.Where(need.Category), Message: "permissions are declared here", IsCause: true}
	if i := slices.IndexFunc(grants.Manifest.Ineffective, func(entry grant.IneffectiveGrant) bool { return entry.Misses(need) }); i >= 0 {
		place = rule.Related{Span: grants.Manifest.Ineffective[i].Span, Message: explain(grants.Manifest.Ineffective[i]), IsCause: true}
	}
	problem.Related = []rule.Related{place}
	if inCode := grants.Code.Get(need.Category, need.Key); inCode.Value.Truthy() {
		problem.Related = append(problem.Related, rule.Related{Span: inCode.Span, Message: "this grant is made in code, where it does not count"})
	}
	return problem
}
