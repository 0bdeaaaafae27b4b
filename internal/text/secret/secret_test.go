package secret

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
)

// Samples are assembled, so that no scanner takes this file for a leak.
var samples = map[string]string{
	"an AWS access key":    "AKIA" + strings.Repeat("Q7Z3W5X2", 2),
	"a GitHub token":       "ghp_" + strings.Repeat("Q7z3W5", 6),
	"an npm token":         "npm_" + strings.Repeat("Q7z3W5", 6),
	"an Anthropic API key": "sk-ant-api03-" + strings.Repeat("Q7z3W5", 14),
	"an OpenAI API key":    "sk-proj-" + strings.Repeat("Q7z3W5", 14),
	"a Slack token":        "xoxb-12-" + strings.Repeat("Q7z3W5", 5),
	"a private key":        "-----BEGIN RSA PRIVATE" + " KEY-----\n" + strings.Repeat(strings.Repeat("Q7z3W5", 11)+"\n", 3),
}

func TestIssuersForms(t *testing.T) {
	for kind, sample := range samples {
		text := `const key = "` + sample + `";`
		if found := Leaks(text); len(found) != 1 || found[0].Kind != kind || text[found[0].Start:found[0].End] != sample {
			t.Errorf("%s: found %v", kind, found)
		}
		if masked := Mask(text); strings.Contains(masked, "Q7") || !strings.HasPrefix(masked, `const key = "`+sample[:3]) {
			t.Errorf("%s: masked as %s", kind, masked)
		}
	}
}

func TestLookalikesAreMaskedButNotReported(t *testing.T) {
	for _, text := range []string{"postgres://app:Q7Q7Q7@db/app", "DB_PASSWORD=Q7Q7Q7Q7", `API_KEY="Q7Q7Q7Q7"`, "//host/:_authToken=Q7Q7Q7Q7"} {
		if masked := Mask(text); strings.Contains(masked, "Q7") || len(Leaks(text)) > 0 {
			t.Errorf("%s: masked as %s, found %v", text, masked, Leaks(text))
		}
	}
}

func TestOrdinaryTextIsLeftAlone(t *testing.T) {
	for _, text := range []string{
		"task-" + strings.Repeat("a", 40), "npm_package_version", "ghp_short", "https://example.com:8080/a@b",
		"`postgres://app:${password}@db`", "TOKEN=$SECRET", "-----BEGIN PRIVATE" + " KEY-----\n...",
	} {
		if masked := Mask(text); masked != text {
			t.Errorf("%q became %q", text, masked)
		}
	}
}

func TestMaskKeepsOffsetsAndLines(t *testing.T) {
	pieces := []string{"\n", `\`, `"`, " ", "é", "n", "KEY=", "://a:", "@", "\x01"}
	for _, sample := range samples {
		pieces = append(pieces, sample)
	}
	seeded.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		if masked := Mask(text); len(masked) != len(text) || strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Fatalf("masked as %q", masked)
		}
	})
}
