package bundle

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

func TestIsOwn(t *testing.T) {
	const (
		library = "// node_modules/a/index.js\nvar theirs = 1;\n"
		own     = "// src/index.ts\nvar ours = 1;\n"
		region  = "//#region node_modules/a/index.js\n//#region Types\n//#endregion\nconst theirs = 1;\n//#endregion\n"
		mapped  = "var theirs = 1;\nvar ours = 1;\n//# sourceMappingURL=a.map"
	)
	filler := func(line string) string { return strings.Repeat(line, 60_000/len(line)) }
	for _, c := range []struct {
		title, name, text, sources string
		isBelieved                 bool
	}{
		{"esbuild", "a.js", library + own + "export { ours };", "", true},
		{"esbuild, with helpers", "a.cjs", "var __toESM = (m) => m; const x = __toESM(1);\n" + library + own, "", true},
		{"Rolldown", "a.js", region + "const ours = 1;", "", true},
		{"webpack", "a.js", `({ /***/ "./node_modules/a/index.js": () => theirs, /***/ "./src/a.js": () => __webpack_require__(ours) })`, "", true},
		{"a source map", "a.js", mapped, `"node_modules/a/a.js", "a.ts"`, true},
		{"vendored by Rollup", "vendor/a.js", "theirs;" + filler("path$1();\n"), "", true},
		{"vendored and minified", "vendor/a.js", "theirs;" + filler("a(b);"), "", true},

		{"TypeScript", "a.ts", library + own, "", false},
		{"one comment", "a.js", library, "", false},
		{"a const", "a.js", library + own + "const a = 1;", "", false},
		{"an exported declaration", "a.js", library + own + "export function f() {}", "", false},
		{"code before the first module", "a.js", "function f() {}\n" + library + own, "", false},
		{"markers in a string", "a.js", "`\n// node_modules/a/index.js\n`; theirs;\n" + own, "", false},
		{"helpers in a comment", "a.js", "// __toESM(a)\n" + library, "", false},
		{"a map of nothing but libraries", "a.js", mapped, `"node_modules/a/a.js", "node_modules/a/b.js"`, false},
		{"a map named in a string", "a.js", "theirs;\nours;`\n//# sourceMappingURL=a.map\n`", `"node_modules/a/a.js", "a.ts"`, false},
		{"a large file about vendors", "vendor/a.js", "theirs;" + filler("find(vendor);\n"), "", false},
		{"one long string", "vendor/a.js", `theirs = "` + filler("a(b);") + `"`, "", false},
	} {
		fsys := files.InMemory(map[string]string{c.name: c.text, "a.map": `{"version": 3, "sources": [` + c.sources + `], "mappings": "AAAA;ACAA;AAAA"}`})
		file, err := fsys.Read(c.name)
		if err != nil {
			t.Fatal(err)
		}
		for word, want := range map[string]bool{"theirs": !c.isBelieved, "ours": true} {
			if at := strings.Index(c.text, word); at >= 0 && IsOwn(fsys, file.Span(at, at+1)) != want {
				t.Errorf("%s: that %q is own code should be %t", c.title, word, want)
			}
		}
		if counted := InlinedIn(fsys, file).Bytes > 0; counted != c.isBelieved {
			t.Errorf("%s: counted: %t", c.title, counted)
		}
	}
}
