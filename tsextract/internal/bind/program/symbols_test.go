package program

import (
	"slices"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

func TestOriginalNames(t *testing.T) {
	fsys := files.InMemory(map[string]string{
		"a.ts": `import * as b from "./b"; f(b); import("./c"); const path = 1, sha256 = 2, arg2 = 3; function run(path, { sha256 }) { return path + sha256 }`,
		"b.ts": `const path = 1, sha256 = 2; export const run = path => path`,
		"c.ts": `export const path = f(); export function run() {} export class arg2 {}`,
	})
	p, err := Parse(bundle.Build(bundle.Options{Files: fsys, Layout: entry.NewLayout(fsys, "."), Entry: "a.ts", Modelled: func(string) bool { return false }}))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, v := range p.Symbols().Variables() {
		if name := p.Symbols().OriginalName(v); v.Declaration != nil && slices.Contains([]string{"pa", "sh", "ar", "ru"}, (name + " ")[:2]) {
			got = append(got, name)
			if !v.IsConstant() {
				t.Errorf("%s is not constant", v.Name)
			}
		}
	}
	slices.Sort(got)
	want := []string{"arg2", "arg2", "path", "path", "path", "path", "path", "run", "run", "run", "sha256", "sha256", "sha256"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
