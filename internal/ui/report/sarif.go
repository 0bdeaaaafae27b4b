package report

import (
	"fmt"
	"io"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// GitHub's limits.
const (
	maxResults     = 25_000 // it rejects a run with more
	maxLocations   = 100
	maxDescription = 1024
)

// SARIF writes one run for all packages, because GitHub accepts one run per tool and category.
// Hidden findings are left out: GitHub would show a suppressed result as an open alert.
func SARIF(w io.Writer, r *Report, _ bool) error {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	run.Tool.Driver = sarifDriver{Name: toolName, Version: r.Version}
	indexes := map[string]int{}
	for i, declared := range rules.All() {
		run.Tool.Driver.Rules = append(run.Tool.Driver.Rules, describeRule(declared))
		indexes[declared.ID] = i
	}
	invocation := sarifInvocation{ExecutionSuccessful: len(r.Failures) == 0}
	notify := func(level, text string) {
		invocation.ToolExecutionNotifications = append(invocation.ToolExecutionNotifications, sarifNotification{level, sarifMessage{Text: sarifText(text)}})
	}
	for _, failure := range r.Failures {
		notify("error", failure)
	}
	for i, identity := range r.identities() {
		run.Results = append(run.Results, r.sarifResult(&r.Findings[i], indexes[r.Findings[i].Rule], identity))
	}
	if len(run.Results) > maxResults {
		notify("warning", fmt.Sprintf("only the most severe %d of %d findings are listed", maxResults, len(run.Results)))
		slices.SortStableFunc(run.Results, func(a, b sarifResult) int { return bySeverity(finding.Severity(a.Level), finding.Severity(b.Level)) })
		run.Results = run.Results[:maxResults]
	}
	run.Invocations = []sarifInvocation{invocation}
	return WriteJSON(w, sarifLog{Schema: sarifSchema, Version: "2.1.0", Runs: []sarifRun{run}})
}

func describeRule(r *rule.Rule) sarifRule {
	opening, _, _ := strings.Cut(strings.TrimSpace(r.Explanation), "\n\n")
	described := sarifRule{
		ID:               r.ID,
		ShortDescription: sarifMessage{Text: r.Summary},
		FullDescription:  sarifMessage{Text: shorten(strings.Join(strings.Fields(opening), " "), maxDescription-len(ellipsis))},
		Help:             sarifMessage{Text: r.Explanation, Markdown: explanation(r)},
	}
	described.DefaultConfiguration.Level = string(r.Severity)
	described.Properties.Tags = []string{r.Family()}
	if r.Weakness.CWE != 0 {
		described.Properties.Tags = slices.Compact([]string{r.Family(), "security", fmt.Sprintf("external/cwe/cwe-%03d", r.Weakness.CWE)})
		described.Properties.SecuritySeverity = strconv.FormatFloat(r.Weakness.Score, 'f', 1, 64)
	}
	return described
}

func (r *Report) sarifResult(f *finding.Finding, ruleIndex int, identity string) sarifResult {
	result := sarifResult{
		RuleID:              f.Rule,
		RuleIndex:           ruleIndex,
		Level:               string(f.Severity),
		Locations:           []sarifLocation{r.sarifLocation(f.Location, "")},
		PartialFingerprints: map[string]string{"weavetabLintFinding/v1": identity},
	}
	if f.LineHash != "" {
		result.PartialFingerprints["primaryLocationLineHash"] = f.LineHash
	}
	lines := []string{sarifText(f.Message)}
	var route sarifThreadFlow
	for i, related := range f.Related[:min(len(f.Related), maxLocations-1)] {
		location := r.sarifLocation(related.Location, related.Message)
		route.Locations = append(route.Locations, sarifThreadFlowLocation{location})
		location.ID = i + 1
		result.RelatedLocations = append(result.RelatedLocations, location)
		// GitHub shows a related location only if the message links to it.
		lines = append(lines, fmt.Sprintf("note: %s: [line %d](%d)", location.Message.Text, related.Line, location.ID))
	}
	if f.Help != "" {
		lines = append(lines, "help: "+sarifText(f.Help))
	}
	result.Message.Text = strings.Join(lines, "\n")
	if isRouted(f) {
		steps := stepsOf(f)
		route.Locations = route.Locations[:min(len(steps), len(route.Locations))]
		// A finding that is not at its sink is at one of its steps.
		if !slices.ContainsFunc(steps, func(step finding.Related) bool { return step.Location == f.Location }) {
			route.Locations = append(route.Locations, sarifThreadFlowLocation{r.sarifLocation(f.Location, f.Message)})
		}
		result.CodeFlows = []sarifCodeFlow{{ThreadFlows: []sarifThreadFlow{route}}}
	}
	return result
}

func (r *Report) sarifLocation(at finding.Location, message string) sarifLocation {
	location := sarifLocation{Message: sarifMessage{Text: sarifText(message)}}
	// A colon in the first segment would read as a scheme.
	location.PhysicalLocation.ArtifactLocation.URI = strings.ReplaceAll((&url.URL{Path: r.InRepository(at.File)}).EscapedPath(), ":", "%3A")
	location.PhysicalLocation.Region = sarifRegion{at.Line, at.Column, at.EndLine, at.EndColumn}
	return location
}

// sarifText doubles braces, because {0} is a placeholder.
func sarifText(message string) string {
	return strings.ReplaceAll(strings.ReplaceAll(unlinked(message), "{", "{{"), "}", "}}")
}

// unlinked is sentence for viewers that make a link of [text](target).
func unlinked(message string) string { return strings.ReplaceAll(sentence(message), "](", `]\(`) }
