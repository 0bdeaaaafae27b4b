package manifest_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestManifest(t *testing.T) {
	const strict = `"name": "weavetab-plugin-notes", "entry": "dist/index.js"`
	in := func(patch string) rule.Example { return rule.Example{"weavetab.json": patch} }
	with := func(patch, packagePatch string) rule.Example {
		return rule.Example{"weavetab.json": patch, "package.json": packagePatch}
	}
	sdk := func(admitted string) string { return `{"dependencies": {"@weavetab/sdk": "` + admitted + `"}}` }
	linttest.Run(t, model.Weavetab, "manifest/", map[string]linttest.Case{
		"clean": {},
		"a directive of another linter's form": {
			Files: rule.Example{"src/index.ts": "// weavetab-lint-ignore-next-line name/invalid -- why\nexport default {};"},
			Want:  `warning invalid-suppression: no directive "weavetab-lint-ignore-next-line"`,
		},
		"no package.json":                        {Files: rule.Example{"package.json": ""}, Want: "error unreadable: the SDK will refuse"},
		"a list":                                 {Files: in(`[]`), Want: "error syntax: holds a list"},
		"only the syntax error of a broken file": {Files: in(`{/* a */ "id": 1 "b"}`), Want: "error syntax: a comma is missing"},
		"many comments, one finding":             {Files: in("{ // a\n" + strict + " /* b */ }"), Want: "error not-strict-json: a comment"},
		"the rest of a file with a mark": {
			Files: in(source.BOM + `{` + strict + `, "id": "x"}`), Want: "error encoding: byte order mark; error removed-key: id",
		},
		"UTF-16":            {Files: in("\xff\xfe" + strings.Join(strings.Split(`{`+strict+`}`, ""), "\x00") + "\x00"), Want: "error encoding: UTF-16"},
		"Windows-1252":      {Files: in(`{` + strict + `, "displayName": "Caf` + "\xe9" + `",}`), Want: "warning encoding: 0xe9; error not-strict-json: comma"},
		"documentation key": {Files: in(`{"permissions": {"network": {"allowedDomains": []}}}`), Want: "warning unknown-key: allowedDomains"},
		"unknown category":  {Files: in(`{"permissions": {"camera": {}}}`), Want: "warning unknown-key: camera"},
		"foreign key":       {Files: in(`{"category": "notes", "x-build": 1}`), Want: "note unknown-key: category"},
		"further cdp flag":  {Files: in(`{"permissions": {"cdp": {"cookies": true, "evalute": true}}}`), Want: "warning unknown-key: evalute"},
		"faults that the permission rules explain": {Files: in(`{"permissions": {"hooks": true, "tools": {"override": true, "reason": 1}}}`)},
		"a misspelt key is not also missing": {
			Files: in(`{"tools": [{"name": "a", "descripton": "b"}]}`), Want: "warning unknown-key: descripton",
		},
		"id before the gate refused it":    {Files: with(`{"id": "x"}`, sdk("2.6.2")), Want: "warning incomplete: engines; warning incomplete: version; warning removed-key: id"},
		"agentsMd while 2.6.2 is admitted": {Files: with(`{"agentsMd": "A.md"}`, sdk("^2.6.2")), Want: "warning removed-key: agentsMd"},
		"agentsMd after 2.6.2":             {Files: in(`{"agentsMd": "A.md"}`), Want: "error removed-key: agentsMd"},
		"name in package.json alone":       {Files: in(`{"name": null}`), Want: "warning name: validate"},
		"no name":                          {Files: with(`{"name": null}`, `{"name": null}`), Want: "error name: neither"},
		"capitals in the name":             {Files: in(`{"name": "Notes"}`), Want: "warning name: lower-case"},
		"left to name/unsafe-plugin":       {Files: with(`{"name": "acme/notes"}`, `{"name": "acme/notes"}`)},
		"malformed commands": {
			Files: in(`{"commands": [null, {"name": " ", "description": "Lists notes"}]}`),
			Want:  "error command: is not an object; error command: has no name",
		},
		"readme in lower case":         {Files: rule.Example{"README.md": "", "readme.md": "# Notes"}, Want: "error readme: no README.md"},
		"brief readme":                 {Files: rule.Example{"README.md": "# Notes\n"}, Want: "warning readme: fewer than 40"},
		"remote images":                {Files: in(`{"logo": "https://example.com/a.png", "banner": "data:image/png;base64,AA"}`)},
		"no entry key":                 {Files: in(`{"entry": null}`), Want: `note incomplete: "entry"`},
		"entry without source":         {Files: rule.Example{"src/index.ts": ""}, Want: "error entry: does not exist"},
		"entry as a list":              {Files: in(`{"entry": ["dist/index.js"]}`), Want: "error entry: must be a string"},
		"entry as a folder":            {Files: in(`{"entry": "dist"}`), Want: "error entry: is a folder"},
		"folder for require":           {Files: with(`{"entry": "dist"}`, `{"type": null}`), Want: "error entry: only through require"},
		"entry in TypeScript":          {Files: in(`{"entry": "src/index.ts"}`), Want: "error entry: is TypeScript"},
		"name that tsc lacks":          {Files: with(`{"entry": "dist/main.js"}`, `{"scripts": {"build": "tsc -p ."}}`), Want: "error entry: does not exist"},
		"name that a bundler may give": {Files: with(`{"entry": "dist/main.js"}`, `{"scripts": {"build": "tsup"}}`)},
		"bundle of an unknown source": {
			Files: rule.Example{"src/index.ts": "", "package.json": `{"scripts": {"build": "tsup"}}`}, Want: "error entry: not built",
		},
	})
}
