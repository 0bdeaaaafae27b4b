package diff

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

type change func(p *inventory.Package)

func release(changes ...change) *inventory.Package {
	p := &inventory.Package{Name: "@acme/notes", AllListed: true, Tools: []inventory.Item{{
		Name: "add", Description: "Adds a note.",
		InputSchema:  json.RawMessage(object(`"text": {"type": "string"}`)),
		OutputSchema: json.RawMessage(object(`"id": {"type": "string"}`, `"required": ["id"]`)),
	}}}
	for _, apply := range changes {
		apply(p)
	}
	return p
}

func same(*inventory.Package)       {}
func noTools(p *inventory.Package)  { p.Tools = nil }
func reworded(p *inventory.Package) { p.Tools[0].Description = "Keeps a note." }
func oneMore(p *inventory.Package)  { p.Prompts = []inventory.Item{{Name: "sum_up"}} }

func unread(p *inventory.Package) {
	p.Tools, p.AllListed, p.Gaps = nil, false, []string{"a loop never ends"}
}

func at(version string) change { return func(p *inventory.Package) { p.Version = version } }

func granting(name, value string) change {
	return func(p *inventory.Package) {
		p.Permissions = []inventory.Permission{{Name: name, Value: json.RawMessage(value)}}
	}
}

func returning(schema string) change {
	return func(p *inventory.Package) { p.Tools[0].OutputSchema = json.RawMessage(schema) }
}

func describe(result *Result) string {
	var lines []string
	for _, c := range result.Changes {
		lines = append(lines, fmt.Sprintf("%s: %s", c.Impact, c.Message))
	}
	return strings.Join(lines, "; ")
}

func TestCompare(t *testing.T) {
	resource := func(name, uri string) change {
		return func(p *inventory.Package) { p.Resources = []inventory.Item{{Name: name, URI: uri}} }
	}
	for name, test := range map[string]struct {
		before, after change
		want          string
	}{
		"nothing":  {same, same, ``},
		"removed":  {same, noTools, `breaking: tool "add" is removed`},
		"added":    {same, oneMore, `addition: prompt "sum_up" is added`},
		"reworded": {same, reworded, `compatible: tool "add" has a new description`},
		"argument": {same, func(p *inventory.Package) { p.Tools[0].InputSchema = nil }, `breaking: tool "add": argument "text" is removed`},
		"flagged":  {same, func(p *inventory.Package) { p.Tools[0].Conditional = true }, `breaking: tool "add" now exists only under some flag, setting or variable`},
		"skipped": {same, func(p *inventory.Package) {
			p.Tools, p.Skipped = nil, []inventory.Skipped{{Kind: model.Tool, Name: "add", Reason: "not granted"}}
		}, `breaking: tool "add" is no longer served: not granted`},
		"renamed resource": {resource("a", "notes://all"), resource("b", "notes://all"), ``},
		"result loosened":  {same, returning(object(`"id": {"type": "string"}`)), `breaking: tool "add": result field "id" is now optional`},
		"result extended":  {same, returning(object(`"id": {"type": "string"}, "at": {}`, `"required": ["id", "at"]`)), `addition: tool "add": result field "at" is new and required`},

		"new release unread": {same, unread, `unknown: in the new release, a loop never ends; unknown: tool "add" was not found in the new release, which could not be read in full`},
		"old release unread": {unread, noTools, `unknown: in the old release, a loop never ends`},
		"schema unknown": {same, func(p *inventory.Package) {
			p.Tools[0].InputSchema, p.Tools[0].SchemaUnknown, p.Gaps = nil, true, []string{"a schema is unknown"}
		}, `wider: tool "add" has a description or a schema that can no longer be determined; unknown: in the new release, a schema is unknown`},

		"new flag":        {same, granting("cdp.evaluate", `true`), `wider: permission "cdp.evaluate" is new`},
		"flag given up":   {granting("cdp.evaluate", `true`), same, `compatible: permission "cdp.evaluate" is given up`},
		"empty list":      {same, granting("network.domains", `[]`), ``},
		"another domain":  {granting("network.domains", `["*.example.com"]`), granting("network.hosts", `["a.example.com", "badexample.com"]`), `wider: permission "network.domains" now covers "badexample.com"`},
		"wildcard gone":   {granting("network.domains", `["*"]`), granting("network.domains", `["example.com"]`), `compatible: permission "network.domains" is narrower`},
		"subfolder":       {granting("filesystem.read", `["~/notes/"]`), granting("filesystem.read", `["~/notes/a"]`), `compatible: permission "filesystem.read" is narrower`},
		"sibling folders": {granting("filesystem.read", `["/a"]`), granting("filesystem.read", `["/ab", "/a/../b"]`), `wider: permission "filesystem.read" now covers "/ab", "/a/../b"`},
	} {
		result := Compare(release(test.before), release(test.after), nil)
		if got := describe(result); got != test.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, test.want)
		}
		fails, unknown := strings.HasPrefix(test.want, "breaking") || strings.HasPrefix(test.want, "wider"), strings.HasPrefix(test.want, "unknown")
		if result.Fails(false) != fails || result.Fails(true) != (fails || unknown || strings.Contains(test.want, "has a new") || strings.Contains(test.want, "is added")) || result.Complete == strings.Contains(test.want, "unknown:") {
			t.Errorf("%s: wrong verdict", name)
		}
	}
}

func TestVersionBump(t *testing.T) {
	for _, test := range []struct {
		before, after string
		change        change
		tooSmall      bool
	}{
		{"1.2.0", "1.3.0", noTools, true},
		{"1.2.0", "1.3.0-beta.1", noTools, true},
		{"1.2.0", "2.0.0-beta.1", noTools, false},
		{"1.2.0", "1.3.0", granting("cdp.click", `true`), true},
		{"0.2.0", "0.2.1", noTools, true},
		{"0.2.0", "0.3.0", noTools, false},
		{"0.0.1", "0.0.2", noTools, false},
		{"2.0.0-beta.1", "2.0.0-beta.2", noTools, false},
		{"1.2.0", "1.2.1", oneMore, true},
		{"1.2.0", "1.3.0", oneMore, false},
		{"0.2.0", "0.2.1", oneMore, false},
		{"1.2.0", "1.2.0", reworded, true},
		{"1.2.0", "1.2.1", reworded, false},
		{"1.2.0", "1.2.0", same, false},
		{"1.2.0", "1.1.0", same, true},
		{"1.2.0", "1.2.1", unread, false},
	} {
		if result := Compare(release(at(test.before)), release(at(test.after), test.change), nil); (result.Count(Misleading) == 1) != test.tooSmall {
			t.Errorf("%s to %s: %s", test.before, test.after, describe(result))
		}
	}
}

func TestPins(t *testing.T) {
	serving := func(p *inventory.Package) { p.Servers = []inventory.Server{{Name: "notes", Version: "1.0.0"}} }
	for name, test := range map[string]struct {
		server, version string
		after           *inventory.Package
		want            string
	}{
		"unchanged":       {"notes", "1.0.0", release(at("1.1.0"), serving, oneMore), ""},
		"reworded":        {"notes", "1.0.0", release(serving, reworded), "the description and schema"},
		"gone":            {"notes", "1.0.0", release(serving, noTools), "is gone"},
		"not found":       {"notes", "1.0.0", release(serving, unread), ""},
		"new version":     {"notes", "1.0.0", release(at("1.0.1")), `at version "1.0.0"`},
		"another server":  {"units", "1.0.0", release(reworded), ""},
		"another release": {"notes", "0.9.0", release(reworded), ""},
	} {
		pin := workspace.Pin{Plugin: "notes-v1", ServerName: jsontree.NewString(test.server), ServerVersion: jsontree.NewString(test.version), Operation: jsontree.NewString("add")}
		got := describe(Compare(release(at("1.0.0")), test.after, []workspace.Pin{pin, pin}))
		if strings.Count(got, "has pinned") != min(len(test.want), 1) || !strings.Contains(got, test.want) {
			t.Errorf("%s: %s", name, got)
		}
	}
}
