package path_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestManifestPaths(t *testing.T) {
	in := func(patch string) rule.Example { return rule.Example{"weavetab.json": patch} }
	linttest.Run(t, model.Weavetab, "path/", map[string]linttest.Case{
		"backslashes":     {Files: in(`{"entry": "dist\\..\\..\\a.js"}`), Want: "error outside-package: climbs"},
		"drive letter":    {Files: in(`{"entry": "C:\\plugin\\a.js"}`), Want: "error outside-package: absolute"},
		"network share":   {Files: in(`{"logo": "\\\\server\\a.png"}`), Want: "warning outside-package: absolute"},
		"file URL":        {Files: in(`{"banner": "file:///home/a.png"}`), Want: "warning outside-package: absolute"},
		"agentsMd":        {Files: in(`{"agentsMd": "../AGENTS.md"}`), Want: "warning outside-package: climbs"},
		"dots in a name":  {Files: in(`{"logo": "..logo.png"}`)},
		"dots in a URL":   {Files: in(`{"logo": "https://example.com/../../../a.png"}`)},
		"main":            {Files: rule.Example{"weavetab.json": `{"entry": null}`, "package.json": `{"main": "../a.js"}`}, Want: "error outside-package: main"},
		"main not loaded": {Files: rule.Example{"package.json": `{"main": "../a.js"}`}},
	})
}

func TestLinksOutOfThePackage(t *testing.T) {
	elsewhere := t.TempDir()
	root := linttest.Write(t, linttest.Files(t, model.Weavetab, rule.Example{"weavetab.json": `{"logo": "logo.md"}`}))
	if err := errors.Join(os.Symlink(elsewhere, filepath.Join(root, "dist")), os.Symlink("README.md", filepath.Join(root, "logo.md"))); err != nil {
		t.Skip(err)
	}
	pkg, err := files.OnDisk(root, nil)
	if err != nil {
		t.Fatal(err)
	}
	result, err := lint.Package(pkg, analyzers.Options{})
	found := linttest.Only(result.Findings, "path/")
	if err != nil || len(found) != 1 || !strings.Contains(found[0].Message, `"dist/index.js" leads out of the package through a symbolic link`) {
		t.Errorf("got %v and:\n%s", err, linttest.Describe(found))
	}
}
