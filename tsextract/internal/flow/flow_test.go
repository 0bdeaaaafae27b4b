package flow_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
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
		t.Run(s.title, func(t *testing.T) {
			t.Parallel()
			s.check(t, t.Errorf, s.code)
		})
	}
}

// Each sample is compiled twice: with everything minified and lowered, and with a mix that its place chooses.
func TestCompilingChangesNoVerdict(t *testing.T) {
	const everything = 1<<5 - 1
	for i, s := range readSamples(t) {
		t.Run(s.title, func(t *testing.T) {
			t.Parallel()
			for _, options := range []int{everything, i % everything} {
				s.check(t, func(format string, values ...any) {
					t.Errorf("options %05b, %s", options, fmt.Sprintf(format, values...))
				}, s.compiled(t, options))
			}
		})
	}
}

// compiled takes one bit for each option.
func (s sample) compiled(t *testing.T, options int) string {
	has := func(bit int) bool { return options>>bit&1 == 1 }
	compiled := api.Transform(s.code, api.TransformOptions{
		Loader: api.LoaderTS,
		Format: api.FormatESModule,
		Target: map[bool]api.Target{false: api.ESNext, true: api.ES2019}[has(0)],
		Supported: map[string]bool{
			"top-level-await": true, "import-meta": true, "dynamic-import": true,
			"async-await": s.platform == model.MCP || !has(1), // a top-level await cannot be lowered
		},
		MinifyIdentifiers: has(2),
		MinifySyntax:      has(3),
		MinifyWhitespace:  has(4),
	})
	if len(compiled.Errors) > 0 {
		t.Fatal(compiled.Errors[0].Text)
	}
	return string(compiled.Code)
}
