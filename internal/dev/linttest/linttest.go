// Package linttest lints small packages that tests describe by how they differ from a clean one.
package linttest

import (
	"embed"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

//go:embed testdata
var bases embed.FS

var baseFolders = map[model.Platform]string{
	model.Weavetab: "testdata/weavetab",
	model.MCP:      "testdata/mcp",
	model.WebMCP:   "testdata/webmcp",
	model.Weave:    "testdata/weave",
}

// Files returns the clean package of the first of platforms, changed as rule.Example describes.
func Files(t testing.TB, platforms model.Platform, changes rule.Example) map[string]string {
	t.Helper()
	folder := baseFolders[platforms&-platforms]
	contents := map[string]string{}
	err := fs.WalkDir(bases, folder, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := bases.ReadFile(name)
		contents[strings.TrimPrefix(name, folder+"/")] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range changes {
		if text == "" {
			delete(contents, name)
		} else {
			contents[name] = patched(contents[name], text)
		}
	}
	return contents
}

// Lint returns the findings for the package that Files describes.
func Lint(t testing.TB, platforms model.Platform, changes rule.Example, options analyzers.Options) []finding.Finding {
	t.Helper()
	if first := platforms & -platforms; first.Has(model.NoPackage) {
		return lintInstalled(t, first, changes, options)
	}
	result, err := lint.Package(files.InMemory(Files(t, platforms, changes)), options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

// Only keeps the findings of one rule, or of one family when given as "family/".
func Only(findings []finding.Finding, id string) []finding.Finding {
	var kept []finding.Finding
	for _, found := range findings {
		if found.Rule == id || strings.HasSuffix(id, "/") && strings.HasPrefix(found.Rule, id) {
			kept = append(kept, found)
		}
	}
	return kept
}

// Describe writes findings one to a line, for comparison and for failure messages.
func Describe(findings []finding.Finding) string {
	var out strings.Builder
	for _, f := range findings {
		fmt.Fprintf(&out, "%s:%d:%d: %s[%s]: %s\n", f.File, f.Line, f.Column, f.Severity, f.Rule, f.Message)
	}
	return out.String()
}

func patched(original, change string) string {
	var target, patch map[string]any
	if json.Unmarshal([]byte(original), &target) != nil || json.Unmarshal([]byte(change), &patch) != nil ||
		len(manifest.Parse(&source.File{Text: change}).Duplicates()) > 0 {
		return change
	}
	merged, _ := json.MarshalIndent(merge(target, patch), "", "  ") // decoded JSON always encodes
	return string(merged) + "\n"
}

func merge(target, patch map[string]any) map[string]any {
	if target == nil {
		target = map[string]any{}
	}
	for key, value := range patch {
		switch value := value.(type) {
		case nil:
			delete(target, key)
		case map[string]any:
			inner, _ := target[key].(map[string]any)
			target[key] = merge(inner, value)
		default:
			target[key] = value
		}
	}
	return target
}
