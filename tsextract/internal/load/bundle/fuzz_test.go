package bundle

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

func mustLieInFile(t *testing.T, span source.Span) {
	t.Helper()
	if span.IsValid() && (span.Start < 0 || span.Start > span.End || span.End > len(span.File.Text)) {
		t.Fatalf("[%d, %d) in %d bytes", span.Start, span.End, len(span.File.Text))
	}
}

func FuzzScanners(f *testing.F) {
	f.Add("import { a, /* b */ type c, d as e } from './x?raw'; 'a' + // c\n `${{a: '}'}}`")
	f.Add("require.main !== module; import(('./' + x)); require(`./${x}`); async function* () {}")
	f.Add("\"require.main === module; import('./' + x)\" // async function* () {}")
	f.Add("(a, (b)) => c\u2028//# sourceMappingURL=x.map")
	f.Fuzz(func(t *testing.T, text string) {
		file := &source.File{Text: text}
		for start := range min(len(text), 200) {
			end := tokenEnd(text, start)
			if end <= start {
				t.Fatalf("the token at %d ends at %d", start, end)
			}
			mustLieInFile(t, file.Span(end, foldedEnd(text, end)))
			mustLieInFile(t, file.Span(start, headEnd(text, start)))
		}
		rewritten := strings.TrimSuffix((&builder{Options: Options{CreatedRequires: true}}).rewrite(file, file.Path, true), noSourceMap)
		skipped := len(text) - len(rewritten)
		if text[:skipped] != "" && text[:skipped] != source.BOM || len(withScriptLines(file).Text) != len(text) {
			t.Fatalf("offsets have moved in %q", rewritten)
		}
		for i := range len(rewritten) {
			if kind := js.Of(file).At(skipped + i).Kind(); rewritten[i] != text[skipped+i] && kind != js.Name && kind != js.Punctuation {
				t.Fatalf("byte %d of %q is no code, and has changed", i, rewritten)
			}
		}
	})
}

func FuzzSourceMap(f *testing.F) {
	const plain = `{"version":3,"sources":["../src/a.ts"],"names":["a"],"mappings":"AAAAA,IAAI;AACA"}`
	f.Add("var a = 1;\na;", plain)
	f.Add("// node_modules/x/y.js\nvar a;\n// src/a.ts\na;", `{"version":3,"sections":[{"offset":{"line":0,"column":0},"map":`+plain+`}]}`)
	f.Add("a", `{"version":3,"sourceRoot":"/","sources":["a"],"sourcesContent":["b"],"mappings":"ACDD"}`)
	f.Add("a", `{"version":3,"sections":[{}]}`)
	f.Fuzz(func(t *testing.T, built, sourceMap string) {
		fsys := files.InMemory(map[string]string{"dist/a.js.map": sourceMap, "src/a.ts": "let a = 'é';\r\na;"})
		file := &source.File{Path: "dist/a.js", Text: built + "\n//# sourceMappingURL=a.js.map"}
		in := inputOf(fsys, file)
		for offset := range min(len(built), 200) {
			in.isInlined(offset)
			mustLieInFile(t, in.original(file.Position(offset)))
		}
		BuiltFrom(fsys, file)("src/a.ts")
	})
}

func FuzzResolve(f *testing.F) {
	f.Add(`{"name":"p","exports":{"./*":[{"import":"./src/*.js"}]}}`, `{}`, "p/a")
	f.Add(`{"imports":{"#a":{"node":"./dist/a.js"}},"main":"."}`, `{}`, "#a")
	f.Add(`{"main":"../../src/a"}`, `{"compilerOptions":{"baseUrl":"..","paths":{"@/*":["./*"]}}}`, "dep")
	f.Fuzz(func(t *testing.T, packageJSON, tsconfig, specifier string) {
		fsys := files.InMemory(map[string]string{
			"package.json": packageJSON, "tsconfig.json": tsconfig, "src/a.ts": "",
			"node_modules/dep/package.json": packageJSON, "node_modules/dep/index.js": "",
		})
		r := &resolver{files: fsys, layout: entry.NewLayout(fsys, ".")}
		for _, resolve := range []func(string, string, bool) (string, bool){r.local, r.dependency} {
			for _, importer := range []string{"src/a.ts", "node_modules/dep/index.js"} {
				if name, ok := resolve(specifier, importer, false); ok && !fsys.IsFile(name) {
					t.Fatalf("%q is no file of the package", name)
				}
			}
		}
	})
}
