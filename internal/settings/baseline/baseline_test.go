package baseline

import (
	"maps"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

func of(names ...string) (Baseline, []finding.Finding) {
	var findings []finding.Finding
	for _, name := range names {
		findings = append(findings, finding.Finding{Rule: "a/b", Location: finding.Location{File: name}})
	}
	return Of(findings, strings.TrimSpace), findings
}

func TestAFileNameStaysText(t *testing.T) {
	accepted, findings := of("a\u009b2J\u202e\x7f##[error]", "caf\xe9.ts")
	text := string(accepted.Encode())
	read, err := Decode(text)
	if strings.ContainsAny(text, "\u009b\u202e\x7f") || strings.Contains(text, "##[") || err != nil || len(read.New(findings, strings.TrimSpace)) > 0 {
		t.Errorf("%v: %q", err, text)
	}
}

func TestRecoverTakesBothSidesOfAConflict(t *testing.T) {
	ours, _ := of("ours.ts")
	both, _ := of("ours.ts", "theirs.ts")
	for _, base := range []string{"", "||||||| base\n\"file\": \"base.ts\",\n"} {
		text := strings.Replace(string(ours.Encode()), `"file": "ours.ts",`,
			"\n<<<<<<< HEAD\n\"file\": \"ours.ts\",\n"+base+"=======\n\"file\": \"theirs.ts\",\n>>>>>>> other", 1)
		if got, err := Recover([]byte(text)); err != nil || !maps.Equal(got, both) {
			t.Errorf("got %v, %v", got, err)
		}
	}
}

func TestRecoverRefusesOtherFiles(t *testing.T) {
	for _, text := range []string{
		`Our "findings" are these.`, `{"findings": []}`, `{"version": 1}`, `{"version": 1, "findings": [], "notes": "by hand"}`,
		`{"version": 1, "findings": [{"file": "a", "rule": "a/b"}]}`, `{"version": 2, "findings": []}`, `{"version": 1, "findings": []} and more`,
	} {
		if _, err := Recover([]byte(text)); err == nil {
			t.Errorf("%s would be replaced", text)
		}
	}
}
