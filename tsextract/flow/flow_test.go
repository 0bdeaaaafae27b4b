package flow_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A sample is one entry of a file in testdata:
//
//	## TITLE => SHORT-RULE-NAME: part of the message; ...
//	top-level code, if any
//	--
//	the body of a handler
//
// The file's first lines are the module, with TOP and BODY for the two parts. Without "=>" there must
// be no finding.
type sample struct {
	title    string
	want     []string
	platform model.Platform
	code     string
}

func readSamples(t testing.TB) (samples []sample) {
	names, _ := filepath.Glob("testdata/*.txt") // the pattern is well formed
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		group := strings.TrimSuffix(filepath.Base(name), ".txt")
		platform := model.Weavetab
		if strings.HasPrefix(group, "mcp") {
			platform = model.MCP
		} else if group == "webmcp" {
			platform = model.WebMCP
		}
		entries := strings.Split(string(data), "\n## ")
		for _, entry := range entries[1:] {
			heading, code, _ := strings.Cut(entry, "\n")
			title, want, _ := strings.Cut(heading, " => ")
			top, body, hasTop := strings.Cut(code, "\n--\n")
			if !hasTop {
				top, body = "", top
			}
			module := strings.NewReplacer("TOP", top, "BODY", body).Replace(entries[0])
			samples = append(samples, sample{group + "/" + title, strings.FieldsFunc(want, func(r rune) bool { return r == ';' }), platform, module})
		}
	}
	return samples
}

// check lints a module, and compares the findings of the flow rules, and any gap, with the sample's.
func (s sample) check(t *testing.T, fail func(string, ...any), code string) {
	found := slices.DeleteFunc(linttest.Lint(t, s.platform, rule.Example{"src/index.ts": code}, analyzers.Options{}), func(f finding.Finding) bool {
		r := rules.Find(f.Rule)
		return !r.Routed && r.Family() != "path" && r.Family() != "extract"
	})
	lacks := func(want string) bool {
		name, part, _ := strings.Cut(strings.TrimSpace(want), ": ")
		return !slices.ContainsFunc(found, func(f finding.Finding) bool {
			return strings.Contains(f.Rule, "/"+name) && strings.Contains(string(f.Severity)+" "+f.Message, part)
		})
	}
	if len(found) != len(s.want) || slices.ContainsFunc(s.want, lacks) {
		fail("%s: want %q, got:\n%s", s.title, s.want, linttest.Describe(found))
	}
}

func TestSamples(t *testing.T) {
	for _, s := range readSamples(t) {
		t.Run(s.title, func(t *testing.T) { s.check(t, t.Errorf, s.code) })
	}
}

func TestCompilingChangesNoVerdict(t *testing.T) {
	samples := readSamples(t)
	seeded.Check(t, func(r *rapid.T) {
		s := samples[rapid.IntRange(0, len(samples)-1).Draw(r, "sample")]
		compiled := api.Transform(s.code, api.TransformOptions{
			Loader: api.LoaderTS,
			Format: api.FormatESModule,
			Target: rapid.SampledFrom([]api.Target{api.ESNext, api.ES2019}).Draw(r, "target"),
			Supported: map[string]bool{
				"top-level-await": true, "import-meta": true, "dynamic-import": true,
				"async-await": s.platform == model.MCP || rapid.Bool().Draw(r, "async"), // a top-level await cannot be lowered
			},
			MinifyIdentifiers: rapid.Bool().Draw(r, "identifiers"),
			MinifySyntax:      rapid.Bool().Draw(r, "syntax"),
			MinifyWhitespace:  rapid.Bool().Draw(r, "whitespace"),
		})
		if len(compiled.Errors) > 0 {
			r.Fatal(compiled.Errors[0].Text)
		}
		s.check(t, r.Errorf, string(compiled.Code))
	})
}
