package linttest

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/members"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// lintInstalled returns the findings of a document or of the plugins folder itself, and not its members'.
// The document is the one JSON or TOML file outside node_modules, and weavetab-lint.json serves as the policy.
func lintInstalled(t testing.TB, platform model.Platform, example rule.Example, options analyzers.Options) []finding.Finding {
	t.Helper()
	must := func(result lint.Result, err error) lint.Result {
		if err != nil {
			t.Fatal(err)
		}
		return result
	}
	open := func(root string) *files.FS {
		fsys, err := files.OnDisk(root, nil)
		must(lint.Result{}, err)
		return fsys
	}
	contents := maps.Clone(example)
	if text, ok := contents[config.FileName]; ok {
		options.Policy = &config.Policy{Name: config.FileName, Text: text}
		delete(contents, config.FileName)
	}
	if platform == model.Plugins && contents["package.json"] == "" {
		contents["package.json"] = `{"name": "weavetab-plugins"}`
	}
	root := Write(t, contents)
	subject, places := func() *files.FS { return open(root) }, members.Plugins(root)
	if platform != model.Plugins {
		names := slices.Sorted(maps.Keys(contents))
		name := names[slices.IndexFunc(names, func(name string) bool {
			return !isInstalled(name) && slices.Contains([]string{".json", ".toml"}, path.Ext(name))
		})]
		options.Document = filepath.ToSlash(filepath.Join(root, name))
		subject = func() *files.FS { return files.InMemory(map[string]string{path.Base(name): contents[name]}) }
		places = members.Servers(options.Document, must(lint.Package(subject(), options)).Leads)
	}
	for _, place := range places {
		if place.Root != "" {
			reviewed := must(lint.Inspect(open(place.Root), analyzers.Options{Installed: true}, true))
			place.Summary = place.Summarise(&reviewed.Inventory)
		}
		options.Members = append(options.Members, place.Summary)
	}
	return must(lint.Package(subject(), options)).Findings
}

func isInstalled(name string) bool { return strings.HasPrefix(name, "node_modules/") }
