package runtime_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

var recordNode = flag.String("node", "", "record in testdata/node.txt what this Node does")

// neighbours are the files that the statements in the record import.
var neighbours = map[string]string{
	"esm.js": "export const a = 1;", "esm.mjs": "export const a = 1;", "esm.cjs": "export const a = 1;", "a b.mjs": "export const a = 1;",
	"cjs.js": "exports.a = 1;", "cjs.mjs": "module.exports = 1;", "folder/index.js": "", "typed.ts": "export const a: number = 1;",
	"marked/package.json": `{"type": "commonjs"}`, "marked/cjs.js": "exports.a = 1;",
	"data.json": `{"a": 1}`, "note.txt": "a",

	"assigned.cjs": `exports.a = 1; module.exports["b"] = 1; Object.defineProperty(exports, "c", { value: 1 }); exports["d" + ""] = 1;`,
	"literal.cjs":  `const a = 1; module.exports = { a, b: a, "c": a, d: String(a), e: a };`,
	"numbers.cjs":  `const b = 1; module.exports = { a: 1, b };`,
	"methods.cjs":  `module.exports = { a() {}, b() {} };`,
	"variable.cjs": `const all = { a: 1 }; module.exports = all;`,
	"passed.cjs":   `module.exports = require("./assigned.cjs");`,

	"node_modules/plain/package.json":  `{"name": "plain", "main": "main"}`,
	"node_modules/plain/main.js":       `const all = { a: 1 }; module.exports = all;`,
	"node_modules/plain/part.js":       `exports.a = 1;`,
	"node_modules/mapped/package.json": `{"name": "mapped", "exports": {".": "./a.mjs", "./parts/*": "./*.mjs", "./parts/b": null}}`,
	"node_modules/mapped/a.mjs":        `export const a = 1;`,
	"node_modules/mapped/b.mjs":        `export const a = 1;`,
}

// packageTypes are the columns of the record.
var packageTypes = []string{`"type": "module",`, `"type": "commonjs",`, ""}

func startingWith(statement, packageType string) map[string]string {
	contents := maps.Clone(neighbours)
	contents["index.js"] = "#!/usr/bin/env node\n" + statement + "\n"
	contents["package.json"] = `{"name": "notes", "version": "1.0.0", "mcpName": "com.example/notes", "bin": "index.js", ` + packageType +
		`"imports": {"#esm": "./esm.mjs", "#all/*": "./*"}, "dependencies": {"plain": "1", "mapped": "1"}}`
	return contents
}

// starts runs a package from where npm would install it.
func starts(t *testing.T, contents map[string]string) bool {
	installed := map[string]string{}
	for name, text := range contents {
		installed["node_modules/notes/"+name] = text
	}
	return exec.CommandContext(t.Context(), *recordNode, filepath.Join(linttest.Write(t, installed), "node_modules/notes/index.js")).Run() == nil
}

// The record is of Node 24.16. A line has "." or "x" for each of packageTypes, as the command starts or
// dies, and then the command's one statement.
func TestAnErrorWhereverNodeDies(t *testing.T) {
	const record = "testdata/node.txt"
	data, err := os.ReadFile(record)
	if err != nil {
		t.Fatal(err)
	}
	var recorded strings.Builder
	for line := range strings.Lines(string(data)) {
		marks, statement := []byte(line[:len(packageTypes)]), strings.TrimSpace(line[len(packageTypes):])
		for i, packageType := range packageTypes {
			contents := startingWith(statement, packageType)
			if *recordNode != "" {
				marks[i] = map[bool]byte{true: '.', false: 'x'}[starts(t, contents)]
			}
			result, err := lint.Package(files.InMemory(contents), analyzers.Options{Publish: true})
			// No package here starts a server, which is a fault of its own.
			refusals := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Severity != finding.Error || f.Rule == "extract/incomplete" })
			if err != nil || (len(refusals) > 0) != (marks[i] == 'x') {
				t.Errorf("%s %s: Node gives %c, and we give %v\n%s", packageType, statement, marks[i], err, linttest.Describe(refusals))
			}
		}
		fmt.Fprintf(&recorded, "%s %s\n", marks, statement)
	}
	if *recordNode != "" {
		if err := os.WriteFile(record, []byte(recorded.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
