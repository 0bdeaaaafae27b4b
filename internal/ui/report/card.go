package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/internal/text/prose"
)

// The card must fit one screen, whatever the package holds. Widths are in terminal cells.
const (
	labelWidth = 13
	valueWidth = 84
	maxRowSpan = 3 // lines
)

// card writes a package's review. Rows that would be empty are named together at the end:
// as "none found" only if all of the code was followed.
func (t *textWriter) card(p *inventory.Package) {
	review := p.Review
	fmt.Fprintf(t, "\n%s\n", t.frame("review"))
	for _, status := range []capability.Status{capability.Undeclared, capability.TooBroad, capability.Unused, capability.Unverified, capability.Used} {
		paint := t.strong
		if status != capability.Used && status != capability.Unverified {
			paint = func(label string) string { return t.severity(finding.Warning, label) }
		}
		t.row(string(status), paint, grantsWith(review.Grants, status))
	}
	var empty []string
	for _, row := range reachRows(p) {
		t.row(row.label, t.strong, row.values)
		if len(row.values) == 0 && slices.ContainsFunc(row.platforms.Names(), func(name string) bool { return slices.Contains(p.Platforms, name) }) {
			empty = append(empty, row.label)
		}
	}
	if p.AllListed && len(review.Unseen) == 0 {
		t.row("none found", t.faint, empty)
	} else {
		t.row("unknown", t.strong, empty)
	}
	t.row("context", t.strong, contextCost(p))
	t.row("not followed", t.strong, review.Unseen)
}

type cardRow struct {
	label  string
	values []string
	// platforms are those on which it is worth saying that there are none.
	platforms model.Platform
}

func reachRows(p *inventory.Package) []cardRow {
	const onNode = model.Weavetab | model.MCP
	var hooks []string
	for _, hook := range p.Hooks {
		hooks = append(hooks, hook.Name)
	}
	return []cardRow{
		{"hosts", p.Review.Hosts, onNode | model.WebMCP},
		{"reads", p.Review.Reads, onNode},
		{"writes", p.Review.Writes, onNode},
		{"programs", p.Review.Programs, onNode},
		{"environment", p.Review.Environment, onNode},
		{"CDP methods", p.Review.CDPMethods, model.Weavetab},
		{"hooks", slices.Compact(slices.Sorted(slices.Values(hooks))), model.Weavetab},
	}
}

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
	}
	return parts
}

// row writes values after a label, wrapped, and counts those for which there is no room.
func (t *textWriter) row(label string, paint func(string) string, values []string) {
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
		fmt.Fprintf(t, "  %s %s\n", lead, plain.Disarm(line))
		lead = strings.Repeat(" ", labelWidth)
	}
}
