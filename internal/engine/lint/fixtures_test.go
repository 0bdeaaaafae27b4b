package lint_test

import (
	"cmp"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// The README in this folder gives the syntax of expectations.
const fixtures = "../../../testdata/fixtures"

var (
	expectations = regexp.MustCompile(`[ \t]*// want [^\r\n]*`)
	expectation  = regexp.MustCompile("^\\s*// want (error|warning|note) (\\S+)(?: at `([^`]*)`)?(?: (\"(?:[^\"\\\\]|\\\\.)*\"))?\\s*")
)

type want struct {
	file             string
	line             int
	severity, rule   string
	covered, message string // optional
}

func TestFixtures(t *testing.T) {
	entries, err := os.ReadDir(fixtures)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if entry.IsDir() {
			t.Run(entry.Name(), func(t *testing.T) {
				t.Parallel()
				checkFixture(t, os.DirFS(filepath.Join(fixtures, entry.Name())))
			})
		}
	}
}

func checkFixture(t *testing.T, folder fs.FS) {
	contents, wants := loadFixture(t, folder)
	var options analyzers.Options
	if err := json.Unmarshal([]byte(cmp.Or(contents[".options.json"], "{}")), &options); err != nil {
		t.Fatal(".options.json:", err)
	}
	result, err := lint.Package(files.InMemory(contents), options)
	if err != nil {
		t.Fatal(err)
	}
	unexpected := result.Findings
	for _, w := range wants {
		i := slices.IndexFunc(unexpected, func(f finding.Finding) bool { return w.matches(f, contents[f.File]) })
		if i < 0 {
			t.Errorf("%s:%d: missing %s[%s] at `%s` with %q", w.file, w.line, w.severity, w.rule, w.covered, w.message)
			continue
		}
		unexpected = slices.Delete(unexpected, i, i+1)
	}
	for _, f := range unexpected {
		t.Errorf("unexpected, at `%s`: %s", coveredBy(f, contents[f.File]), linttest.Describe([]finding.Finding{f}))
	}
}

// loadFixture returns the files without their expectations, and those.
func loadFixture(t *testing.T, folder fs.FS) (map[string]string, []want) {
	contents := map[string]string{}
	var wants []want
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(folder, name)
		file := &source.File{Path: name, Text: string(data)}
		for _, at := range expectations.FindAllStringIndex(file.Text, -1) {
			wants = append(wants, parseWants(t, file.Span(at[0], at[1]))...)
		}
		contents[name] = expectations.ReplaceAllString(file.Text, "")
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return contents, wants
}

func parseWants(t *testing.T, comments source.Span) []want {
	file, line := comments.File.Path, comments.File.LineAt(comments.Start)
	var wants []want
	for rest := comments.Text(); rest != ""; {
		parts := expectation.FindStringSubmatch(rest)
		if parts == nil {
			t.Fatalf("%s:%d: malformed expectation: %s", file, line, rest)
		}
		message, err := strconv.Unquote(cmp.Or(parts[4], `""`))
		if err != nil {
			t.Fatalf("%s:%d: %v", file, line, err)
		}
		wants = append(wants, want{file, line, parts[1], parts[2], parts[3], message})
		rest = rest[len(parts[0]):]
	}
	return wants
}

func (w want) matches(f finding.Finding, text string) bool {
	return f.File == w.file && f.Line == w.line && string(f.Severity) == w.severity && f.Rule == w.rule &&
		strings.Contains(f.Message, w.message) && (w.covered == "" || w.covered == coveredBy(f, text))
}

// coveredBy returns the first line of the text under a finding.
func coveredBy(f finding.Finding, text string) string {
	file := &source.File{Text: text}
	start := file.Offset(source.Position{Line: f.Line, Column: f.Column})
	end := file.Offset(source.Position{Line: f.EndLine, Column: f.EndColumn})
	return text[start:max(start, min(end, file.Line(f.Line).End))]
}
