package report

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const generated = "<!-- Generated from the rule declarations by `go generate ./internal/ui/report`. Do not edit. -->\n\n"

// Manual returns the pages of the rule manual by their names under docs/: an index, and one for each family.
func Manual(all []*rule.Rule) map[string]string {
	pages := map[string]string{"rules.md": manualIndex(all)}
	for family, members := range byFamily(all) {
		var page strings.Builder
		fmt.Fprintf(&page, "%s# Rules: %s\n\n[All rules, and how to read the examples](../rules.md).\n\n| Rule | Severity | Summary |\n|---|---|---|\n", generated, family)
		for _, r := range members {
			fmt.Fprintf(&page, "| [%s](%s) | %s | %s |\n", r.ID, anchor(r), r.Severity, strings.ReplaceAll(r.Summary, "|", `\|`))
		}
		for _, r := range members {
			fmt.Fprintf(&page, "\n## %s\n\n%s\n\n%s", r.ID, ruleFacts(r), explanation(r))
		}
		pages[familyPage(family)] = page.String()
	}
	return pages
}

func manualIndex(all []*rule.Rule) string {
	var index strings.Builder
	index.WriteString(generated + "# Rules\n\n" +
		"Each family has a page, and `weavetab-lint rules RULE` prints the same text. A finding may be less or more severe\n" +
		"than its rule's usual severity, for example when only an older host is affected. Examples show only what\n" +
		"differs from a clean package; a JSON example holds the changed keys, and `null` removes one.\n")
	for _, section := range []struct {
		title    string
		platform model.Platform
	}{
		{"Weavetab plugins", model.Weavetab}, {"MCP servers", model.MCP}, {"WebMCP pages", model.WebMCP}, {"Weave workspaces", model.Weave},
		{"Saved lists of tools", model.ToolList}, {"Clients' configurations", model.Client}, {"Weavetab's plugins folder", model.Plugins},
	} {
		fmt.Fprintf(&index, "\n## %s\n\n| Family | Rules |\n|---|---|\n", section.title)
		applying := slices.DeleteFunc(slices.Clone(all), func(r *rule.Rule) bool { return !r.Platforms.Has(section.platform) })
		families := byFamily(applying)
		for _, family := range slices.Sorted(maps.Keys(families)) {
			var links []string
			for _, r := range families[family] {
				links = append(links, fmt.Sprintf("[%s](%s%s)", strings.TrimPrefix(r.ID, family+"/"), familyPage(family), anchor(r)))
			}
			fmt.Fprintf(&index, "| [**%s**](%s) | %s |\n", family, familyPage(family), strings.Join(links, ", "))
		}
	}
	return index.String()
}

func byFamily(all []*rule.Rule) map[string][]*rule.Rule {
	families := map[string][]*rule.Rule{}
	for _, r := range all {
		families[r.Family()] = append(families[r.Family()], r)
	}
	return families
}

func familyPage(family string) string { return "rules/" + family + ".md" }

// anchor is the fragment that GitHub gives the rule's heading.
func anchor(r *rule.Rule) string { return "#" + strings.ReplaceAll(r.ID, "/", "") }
