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
	"github.com/weavetab-lint/weavetab-lint/rules/internal/exposure"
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

func TestInlinedHandlerIsSaidToBeUnchecked(t *testing.T) {
	files := exposure.Example("__export();\nfunction __export() {}\n// node_modules/disk/index.js", "name", "return name;")
	files["dist/index.js"], files["src/index.ts"] = files["src/index.ts"], ""
	if all := linttest.Lint(t, model.Weavetab, files, analyzers.Options{}); len(linttest.Only(all, "extract/unfollowed")) != 1 {
		t.Errorf("got:\n%s", linttest.Describe(all))
	}
}

func TestImitatingABundlerHidesNoSink(t *testing.T) {
	const (
		imports = `import { execSync } from "node:child_process";` + "\n"
		library = "__export();\nfunction __export() {}\n// node_modules/disk/index.js\n"
		own     = "\n// src/index.ts"
		small   = `function list(dir) { return execSync("ls " + dir); }`
		copied  = `import { list } from "./node_modules/disk/index.js";`
	)
	large := strings.Replace(small, "return", strings.Repeat("Date.now(); ", 100)+"return", 1)
	for title, c := range map[string]struct {
		head, argument string
		want           []finding.Severity
	}{
		"own code":         {imports + small, "name", []finding.Severity{finding.Error}},
		"a small function": {imports + library + small + own, "name", []finding.Severity{finding.Warning}},
		"a large function": {imports + library + large + own, "name", []finding.Severity{finding.Warning}},
		"a folder's name":  {copied, "name", []finding.Severity{finding.Warning}},
		"a constant":       {imports + library + large + own, `"notes"`, nil},
	} {
		files := exposure.Example(c.head, "name", "return list("+c.argument+");")
		files["dist/index.js"], files["src/index.ts"] = files["src/index.ts"], ""
		files["dist/node_modules/disk/index.js"] = imports + "export " + small
		all := linttest.Lint(t, model.Weavetab, files, analyzers.Options{})
		var got []finding.Severity
		for _, found := range linttest.Only(all, "security/command-injection") {
			got = append(got, found.Severity)
		}
		if isNoted := len(linttest.Only(all, "extract/inlined")) > 0; !slices.Equal(got, c.want) || isNoted == (title == "own code") {
			t.Errorf("%s: want %v, got:\n%s", title, c.want, linttest.Describe(all))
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

func TestRouteSkipsOtherUsesAndShowsEverySplice(t *testing.T) {
	code := `import { execSync } from "node:child_process";
export default { tools: [{ name: "log", schema: { properties: { branch: { type: "string" } } }, handler(args, ctx) {
  ctx.logger.info(args.branch);
  const range = "origin/" + args.branch;
  let line = "git log ";
  line += range;
  return execSync([line, "--oneline"].join(" "));
} }] };`
	var lines []int
	for _, f := range linttest.Only(linttest.Lint(t, model.Weavetab, rule.Example{"src/index.ts": code}, analyzers.Options{}), "security/") {
		for _, step := range f.Related {
			lines = append(lines, step.Line)
		}
	}
	if !slices.Equal(lines, []int{4, 4, 6, 7}) {
		t.Errorf("the steps are on lines %v", lines)
	}
}
