package exposure_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/rules/exposure"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestRouteIsInOrder(t *testing.T) {
	files := exposure.Example(`import { save } from "./store.js";`, "name", "return save(`/srv/notes/${name}`);")
	files["src/store.ts"] = `import fs from "node:fs";
export function save(file) {
  if (!file.startsWith("/srv/notes/")) throw new Error("Not a note.");
  fs.rmSync(file);
  fs.writeFileSync(file, "");
}`
	var got []string
	for _, f := range linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "path/") {
		for _, step := range f.Related {
			got = append(got, fmt.Sprintf("%s:%d %s", step.File, step.Line, step.Message))
		}
		got = append(got, fmt.Sprintf("%s:%d", f.File, f.Line))
	}
	want := []string{
		`src/index.ts:9 the caller chooses "name"`,
		"src/index.ts:10 it is joined to other text",
		"src/index.ts:10 it is passed on",
		"src/store.ts:3 a path can start with the root and then climb out of it",
		"src/store.ts:4 it also reaches fs.rmSync",
		"src/store.ts:5 it reaches fs.writeFileSync",
		"src/store.ts:3",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWhatTheUserTypes(t *testing.T) {
	for use, want := range map[string]finding.Severity{
		`fs.readFileSync(ctx.args[0])`:        finding.Note,
		`fetch(flags.url)`:                    finding.Note,
		`fs.rmSync("notes/" + ctx.args[0])`:   finding.Error,
		`execSync("git log " + ctx.flags.to)`: finding.Error,
	} {
		code := `import fs from "node:fs"; import { execSync } from "node:child_process";
export default { commands: [{ name: "notes", description: "Shows notes.", handler: (flags, ctx) => ` + use + ` }] };`
		all := linttest.Lint(t, model.Weavetab, rule.Example{"src/index.ts": code}, analyzers.Options{})
		if found := append(linttest.Only(all, "path/"), linttest.Only(all, "security/")...); len(found) != 1 || found[0].Severity != want {
			t.Errorf("%s: want one %s, got:\n%s", use, want, linttest.Describe(all))
		}
	}
}

func TestSinkInAnInlinedDependency(t *testing.T) {
	for module, want := range map[string]int{"node_modules/disk/index.js": 0, "src/disk.ts": 1} {
		files := exposure.Example(`// node_modules/empty/index.js
import fs from "node:fs";
var __export = () => {}; __export();
// `+module+`
function load(file) { return fs.readFileSync(file); }
// src/index.ts`, "name", "return load(name);")
		files["dist/index.js"], files["src/index.ts"] = files["src/index.ts"], ""
		if found := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "path/"); len(found) != want {
			t.Errorf("in %s, got:\n%s", module, linttest.Describe(found))
		}
	}
}

func TestBypassIsAnErrorHoweverMuchComesBefore(t *testing.T) {
	for _, lines := range []int{1, 20_000} {
		files := exposure.Example(`import fs from "node:fs";`, "name",
			strings.Repeat("Date.now();", lines), `if (name.includes("..")) ctx.logger.warn("odd");`, `fs.rmSync("notes/" + name);`)
		found := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "path/")
		if len(found) != 1 || found[0].Severity != finding.Error {
			t.Errorf("after %d lines, want one error, got:\n%s", lines, linttest.Describe(found))
		}
	}
}

func TestRouteStartsWhereTheArgumentIsTaken(t *testing.T) {
	code := `import fs from "node:fs";
const remove = (file) => fs.rmSync(file);
const run = (args) =>
  remove(args.file);
export default { tools: [{ name: "drop", schema: { properties: { file: { type: "string" } } }, handler: (args) => run(args) }] };`
	var lines []int
	for _, f := range linttest.Only(linttest.Lint(t, model.Weavetab, rule.Example{"src/index.ts": code}, analyzers.Options{}), "path/") {
		for _, step := range f.Related {
			lines = append(lines, step.Line)
		}
	}
	if !slices.Equal(lines, []int{4, 4}) {
		t.Errorf("the steps are on lines %v", lines)
	}
}
