package report

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"path"
	"strings"
	"testing"

	"github.com/rivo/uniseg"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
)

func reportOf(findings ...finding.Finding) *Report {
	return &Report{
		Findings:     findings,
		Packages:     []inventory.Package{{Name: "notes", Complete: true}},
		InRepository: func(file string) string { return path.Join("my plugin", file) },
	}
}

func sample() finding.Finding {
	return finding.Finding{
		Rule: "permission/missing", Severity: finding.Error, Message: `the host will skip tool "a"`, Help: `add {"add": true}`,
		Location: finding.Location{File: "src/index.ts", Line: 9, Column: 5, EndLine: 9, EndColumn: 13},
		Excerpt:  finding.Excerpt{Before: "\t/* 名前👩\u200d💻 */ ", Marked: "register", After: "({"},
		Related:  []finding.Related{{Location: finding.Location{File: "weavetab.json", Line: 6, Column: 3, EndLine: 6, EndColumn: 4}, Message: "declared here"}},
	}
}

func written(t *testing.T, format Format[*Report], r *Report) string {
	t.Helper()
	var out strings.Builder
	if err := format(&out, r, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestText(t *testing.T) {
	want := `error[permission/missing]: the host will skip tool "a"
  --> src/index.ts:9:5
   |
 9 |     /* 名前👩` + "\u200d" + `💻 */ register({
   |                  ^^^^^^^^
   = note: declared here: weavetab.json:6:3
   = help: add {"add": true}

1 error in notes (0 tools)
`
	if got := written(t, Text, reportOf(sample())); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestCaretsLineUp(t *testing.T) {
	side := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "名", "👩\u200d💻", "e\u0301", "\t", "\x1b", "\u202e", "##["}), 0, 150),
		func(pieces []string) string { return strings.Join(pieces, "") })
	seeded.Check(t, func(t *rapid.T) {
		shown := layOut(finding.Excerpt{Before: side.Draw(t, "before"), Marked: "XY", After: side.Draw(t, "after")})
		before, _, ok := strings.Cut(shown.text, "XY")
		if !ok || uniseg.StringWidth(before) != shown.indent || shown.marked != 2 || uniseg.StringWidth(shown.text) > maxExcerpt+len(ellipsis) {
			t.Fatalf("%+v", shown)
		}
	})
}

func TestHostileTextStaysText(t *testing.T) {
	const hostile = "::stop::\x1b[2J\u202e\u009b\r\n::error::forged ##[error] [click](https://evil.example) <img src=x>"
	f := sample()
	f.Message, f.Help, f.File, f.Related[0].Message, f.Excerpt.After = hostile, hostile, hostile, hostile, hostile
	r := reportOf(f)
	r.Packages[0] = inventory.Package{Name: hostile, Path: hostile, Gaps: []string{hostile}, Tools: []inventory.Item{{Name: hostile, Description: hostile, File: hostile}}}
	r.Packages[0].Review = &inventory.Review{
		Grants: []inventory.Grant{{Name: hostile, Item: hostile, Status: capability.Unused}},
		Reach:  inventory.Reach{Hosts: []string{hostile, hostile}, Unseen: []string{hostile}},
	}
	r.Packages[0].Tools[0].Review, r.Packages[0].Servers = &r.Packages[0].Review.Reach, []inventory.Server{{Instructions: hostile}}
	r.Packages = append(r.Packages, r.Packages[0])
	formats := map[string]Format[*Report]{
		"job summary":  func(w io.Writer, r *Report, _ bool) error { return JobSummary(w, r) },
		"inspect":      inventoryText,
		"inspect json": inventoryJSON,
	}
	maps.Copy(formats, Formats)
	for name, format := range formats {
		got := written(t, format, r)
		if strings.ContainsAny(got, "\x1b\u202e\u009b\r") || strings.Contains(got, "##[") {
			t.Errorf("%s lets a character act:\n%q", name, got)
		}
		for line := range strings.Lines(got) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") && !strings.HasPrefix(line, "::error file=my plugin/") {
				t.Errorf("%s has a command: %s", name, line)
			}
		}
		if (name == "sarif" || name == "job summary") && strings.Contains(got, "](https://evil") {
			t.Errorf("%s has a link:\n%s", name, got)
		}
	}
}

func TestGitHub(t *testing.T) {
	f := sample()
	f.File, f.Message, f.Related, f.Help = "a,b.ts", "100% wrong", nil, ""
	want := "::error file=my plugin/a%2Cb.ts,line=9,endLine=9,col=5,endColumn=13,title=permission/missing::100%25 wrong%0Aat my plugin/a,b.ts:9:5\n"
	if got := written(t, GitHub, reportOf(f)); !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestSARIF(t *testing.T) {
	var log sarifLog
	if err := json.Unmarshal([]byte(written(t, SARIF, reportOf(sample(), sample()))), &log); err != nil {
		t.Fatal(err)
	}
	run := log.Runs[0]
	first, second := run.Results[0], run.Results[1]
	if uri := first.Locations[0].PhysicalLocation.ArtifactLocation.URI; uri != "my%20plugin/src/index.ts" {
		t.Errorf("the URI is %s", uri)
	}
	if want := "the host will skip tool \"a\"\nnote: declared here: [line 6](1)\nhelp: add {{\"add\": true}}"; first.Message.Text != want || first.RelatedLocations[0].ID != 1 {
		t.Errorf("the message is %q", first.Message.Text)
	}
	if run.Tool.Driver.Rules[first.RuleIndex].ID != first.RuleID {
		t.Errorf("the rule index %d is wrong", first.RuleIndex)
	}
	if fmt.Sprint(first.PartialFingerprints) == fmt.Sprint(second.PartialFingerprints) {
		t.Error("two results share a fingerprint")
	}
	for _, r := range run.Tool.Driver.Rules {
		if r.Help.Text == "" || r.FullDescription.Text == "" || max(len(r.ShortDescription.Text), len(r.FullDescription.Text)) > maxDescription {
			t.Errorf("GitHub would refuse the rule %s", r.ID)
		}
	}
}

func TestIdentitySurvivesMoves(t *testing.T) {
	moved, other := sample(), sample()
	moved.Line, moved.Excerpt.Before, moved.Message = 90, "  "+moved.Excerpt.Before, `tool "a" is skipped`
	other.Message = `the host will skip tool "b"`
	identity := func(f finding.Finding) string { return reportOf(f).identities()[0] }
	if identity(moved) != identity(sample()) || identity(other) == identity(sample()) {
		t.Errorf("original %s, moved %s, other %s", identity(sample()), identity(moved), identity(other))
	}
}
