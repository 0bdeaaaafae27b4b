package report

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// routed makes the sample's rule a security rule with a route, for one test.
func routed(t *testing.T) finding.Finding {
	f := sample()
	r := rules.Find(f.Rule)
	saved := *r
	t.Cleanup(func() { *r = saved })
	r.Routed, r.Weakness = true, rule.Weakness{CWE: 22, Score: 7.5}
	f.Related[0].Line, f.Related[0].Excerpt = 12, finding.Excerpt{Before: "({ ", Marked: "path", After: " })"}
	return f
}

func TestRouteInText(t *testing.T) {
	want := "    = step 1: declared here: weavetab.json:12:3\n 12 | ({ path })\n    |    ----\n"
	if got := written(t, Text, reportOf(routed(t))); !strings.Contains(got, want) {
		t.Errorf("got:\n%s", got)
	}
}

func TestRouteInSARIF(t *testing.T) {
	var log sarifLog
	if err := json.Unmarshal([]byte(written(t, SARIF, reportOf(routed(t)))), &log); err != nil {
		t.Fatal(err)
	}
	result := log.Runs[0].Results[0]
	steps := result.CodeFlows[0].ThreadFlows[0].Locations
	if len(steps) != 2 || steps[1].Location.PhysicalLocation != result.Locations[0].PhysicalLocation {
		t.Errorf("the flow does not end at the finding: %+v", steps)
	}
	properties := log.Runs[0].Tool.Driver.Rules[result.RuleIndex].Properties
	if strings.Join(properties.Tags, " ") != "permission security external/cwe/cwe-022" || properties.SecuritySeverity != "7.5" {
		t.Errorf("the rule has %+v", properties)
	}
}

func TestAnAsideIsNoStepInHTML(t *testing.T) {
	f := routed(t)
	f.Related = append(f.Related, finding.Related{Message: "this check is too weak", IsAside: true})
	if view := reportOf(f).findingViewOf(&f); len(view.Route) != 1 || len(view.Notes) != 1 || view.Notes[0].Message != "this check is too weak" {
		t.Errorf("the route is %+v, and the notes are %+v", view.Route, view.Notes)
	}
}
