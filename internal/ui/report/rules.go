package report

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// RuleList writes one line for each rule.
func RuleList(w io.Writer, all []*rule.Rule, colored bool) error {
	out, p := bufio.NewWriter(w), palette(colored)
	width := 0
	for _, r := range all {
		width = max(width, len(r.ID))
	}
	for _, r := range all {
		fmt.Fprintf(out, "%s  %s  %s\n", p.strong(fmt.Sprintf("%-*s", width, r.ID)), p.severity(r.Severity, fmt.Sprintf("%-7s", r.Severity)), r.Summary)
	}
	return out.Flush()
}

// RulePage writes everything that is said about a rule.
func RulePage(w io.Writer, r *rule.Rule, colored bool) error {
	_, err := fmt.Fprintf(w, "%s: %s\n%s\n\n%s", palette(colored).strong(r.ID), r.Summary, ruleFacts(r), explanation(r))
	return err
}

// RuleMarkdown is RulePage as a Markdown document.
func RuleMarkdown(r *rule.Rule) string {
	return fmt.Sprintf("# %s\n\n%s\n\n%s\n\n%s", r.ID, r.Summary, ruleFacts(r), explanation(r))
}

// RulesJSON writes rules for scripts.
func RulesJSON(w io.Writer, all []*rule.Rule) error {
	type entry struct {
		ID          string   `json:"id"`
		Severity    string   `json:"severity"`
		Platforms   []string `json:"platforms"`
		Summary     string   `json:"summary"`
		Explanation string   `json:"explanation"`
		CWE         int      `json:"cwe,omitempty"`
	}
	entries := make([]entry, len(all))
	for i, r := range all {
		entries[i] = entry{r.ID, string(r.Severity), r.Platforms.Names(), r.Summary, r.Explanation, r.Weakness.CWE}
	}
	return WriteJSON(w, struct {
		Version int     `json:"version"`
		Rules   []entry `json:"rules"`
	}{1, entries})
}

func ruleFacts(r *rule.Rule) string {
	facts := "Severity: " + string(r.Severity) + "."
	if r.Platforms != model.AnyPlatform {
		facts += " Platforms: " + strings.Join(r.Platforms.Names(), ", ") + "."
	}
	if r.Weakness.CWE != 0 {
		facts += fmt.Sprintf(" CWE-%d.", r.Weakness.CWE)
	}
	return facts
}

// explanation returns Markdown.
func explanation(r *rule.Rule) string {
	flags := ""
	if r.Options.Publish {
		flags += " with `--publish`"
	}
	if r.Options.Host != "" {
		flags += " under `--host " + r.Options.Host + "`"
	}
	if len(r.Options.Clients) > 0 {
		flags += " with `--client " + strings.Join(r.Options.Clients, " --client ") + "`"
	}
	return strings.TrimSpace(r.Explanation) + "\n" + example("Reported"+flags, r.Bad) + example("Accepted", r.Good)
}

func example(verdict string, files rule.Example) string {
	const maxLines, maxWidth = 30, 160 // examples of limits are long by nature
	var out strings.Builder
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if files[name] == "" {
			fmt.Fprintf(&out, "\n%s: no `%s`.\n", verdict, name)
		} else {
			lines := strings.Split(strings.Trim(files[name], "\n"), "\n")
			if len(lines) > maxLines {
				lines = append(lines[:maxLines], ellipsis)
			}
			fmt.Fprintf(&out, "\n%s, in `%s`:\n\n```%s\n", verdict, name, strings.TrimPrefix(path.Ext(name), "."))
			for _, line := range lines {
				out.WriteString(shorten(displayed(line), maxWidth) + "\n")
			}
			out.WriteString("```\n")
		}
		verdict = "And"
	}
	return out.String()
}
