package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// The card must fit one screen, whatever the package holds. Widths are in terminal cells.
const (
	labelWidth = 13
	valueWidth = 84
	maxRowSpan = 3 // lines
)

// card writes a package's review. Rows that would be empty are named together at the end:
// as "none found" only if all the code that could add to them was followed.
func (t *textWriter) card(p *inventory.Package) {
	const indent = "  "
	review := p.Review
	fmt.Fprintf(t, "\n%s\n", t.frame("review"))
	for _, status := range []capability.Status{capability.Undeclared, capability.TooBroad, capability.Unused, capability.Unverified, capability.Used} {
		paint := t.strong
		if status != capability.Used && status != capability.Unverified {
			paint = func(label string) string { return t.severity(finding.Warning, label) }
		}
		t.row(indent, string(status), paint, grantsWith(review.Grants, status))
	}
	none, unknown := t.reachRows(indent, p, &review.Reach)
	var hooks []string
	for _, hook := range p.Hooks {
		hooks = append(hooks, hook.Name)
	}
	t.row(indent, "hooks", t.strong, slices.Compact(slices.Sorted(slices.Values(hooks))))
	switch {
	case len(hooks) > 0 || !p.Is(model.Weavetab):
	case p.AllListed:
		none = append(none, "hooks")
	default:
		unknown = append(unknown, "hooks")
	}
	t.row(indent, "none found", t.faint, none)
	t.row(indent, "unknown", t.strong, unknown)
	t.row(indent, "context", t.strong, contextCost(p))
	t.row(indent, "not followed", t.strong, review.Unseen)
}

// itemCard writes an item's own review. It is brief, since there may be hundreds.
func (t *textWriter) itemCard(p *inventory.Package, item inventory.Item) {
	const indent = "      "
	if item.EstimatedTokens > 0 && p.Review != nil {
		share := percent(item.EstimatedTokens, p.Review.Context.EstimatedTokens)
		t.row(indent, "context", t.faint, []string{fmt.Sprintf("about %d tokens", item.EstimatedTokens), fmt.Sprintf("%.0f%% of the package", share)})
	}
	t.row(indent, "says it is", t.faint, claimsOf(item))
	if item.OutputSchema != nil {
		t.row(indent, "returns", t.faint, []string{signature(item.OutputSchema)})
	}
	if item.Review == nil {
		return
	}
	none, unknown := t.reachRows(indent, p, item.Review)
	if len(none) == len(kindsOn(p)) {
		t.row(indent, "reach", t.faint, []string{"none found"})
	}
	t.row(indent, "unknown", t.strong, unknown)
	t.row(indent, "not followed", t.strong, item.Review.Unseen)
}

// reachRows writes the lists that have something, and returns the labels of the others.
func (t *textWriter) reachRows(indent string, p *inventory.Package, reached *inventory.Reach) (none, unknown []string) {
	for _, list := range reached.Lists() {
		switch label := labelOf(list.Kind); {
		case len(*list.Targets) > 0 && reached.MayLack(list.Kind) && !slices.Contains(*list.Targets, reach.Any):
			t.row(indent, label, t.strong, append(slices.Clip(*list.Targets), "others unknown"))
		case len(*list.Targets) > 0:
			t.row(indent, label, t.strong, *list.Targets)
		case !slices.Contains(kindsOn(p), list.Kind):
		case reached.MayLack(list.Kind):
			unknown = append(unknown, label)
		default:
			none = append(none, label)
		}
	}
	return none, unknown
}

func labelOf(kind reach.Kind) string {
	if kind == reach.CDPMethods {
		return "CDP methods"
	}
	return string(kind)
}

// kindsOn returns the kinds of which it is worth saying that a package reaches none.
func kindsOn(p *inventory.Package) []reach.Kind {
	switch {
	case p.Is(model.Weavetab):
		return append(slices.Clip(reach.OnMachine), reach.CDPMethods)
	case p.Is(model.MCP), p.Is(model.ToolList):
		return reach.OnMachine
	default:
		return []reach.Kind{reach.Hosts}
	}
}

// claims put each annotation in words, for true and for false.
var claims = []struct{ hint, whenTrue, whenFalse string }{
	{"readOnlyHint", "read-only", "not read-only"}, {"destructiveHint", "destructive", "not destructive"},
	{"idempotentHint", "idempotent", "not idempotent"}, {"openWorldHint", "open-world", "closed-world"},
}

func claimsOf(item inventory.Item) (words []string) {
	annotations := manifest.ParseText(string(item.Annotations))
	for _, claim := range claims {
		switch hint := annotations.Get(claim.hint); {
		case hint.IsTrue():
			words = append(words, claim.whenTrue)
		case hint.IsFalse():
			words = append(words, claim.whenFalse)
		}
	}
	return words
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, part, 1)) }

// grantsWith names each grant once, with its entries: network.domains "a.example" and "b.example".
func grantsWith(grants []inventory.Grant, status capability.Status) []string {
	var names []string
	items := map[string][]string{}
	for _, granted := range grants {
		if granted.Status == status {
			if items[granted.Name] == nil {
				names = append(names, granted.Name)
			}
			items[granted.Name] = append(items[granted.Name], granted.Item)
		}
	}
	for i, name := range names {
		if listed := slices.DeleteFunc(items[name], func(item string) bool { return item == "" }); len(listed) > 0 {
			names[i] += " " + prose.Quoted(listed)
		}
	}
	return names
}

func contextCost(p *inventory.Package) []string {
	context := p.Review.Context
	parts := []string{fmt.Sprintf("about %d tokens", context.EstimatedTokens), fmt.Sprintf("tools %d characters", context.Tools)}
	if p.Instructions != nil {
		parts = append(parts, "instructions "+budgetUsed(p.Instructions))
	} else if context.Instructions > 0 {
		parts = append(parts, fmt.Sprintf("instructions %d characters", context.Instructions))
	}
	return parts
}

// row writes values after a label, wrapped, and counts those for which there is no room.
func (t *textWriter) row(indent, label string, paint func(string) string, values []string) {
	var lines []string
	for i, value := range values {
		value = shorten(plain.Text(value), valueWidth-len(ellipsis))
		if last := len(lines) - 1; last >= 0 && uniseg.StringWidth(lines[last]+", "+value) <= valueWidth {
			lines[last] += ", " + value
		} else if len(lines) < maxRowSpan {
			lines = append(lines, value)
		} else {
			lines[last] += fmt.Sprintf(" and %d more", len(values)-i)
			break
		}
	}
	lead := paint(label) + strings.Repeat(" ", labelWidth-len(label))
	for i, line := range lines {
		if i < len(lines)-1 {
			line += ","
		}
		fmt.Fprintf(t, "%s%s %s\n", indent, lead, plain.Disarm(line))
		lead = strings.Repeat(" ", labelWidth)
	}
}
