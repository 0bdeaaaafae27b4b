package pack_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func listOf(t *testing.T, fsys *files.FS) *pack.List {
	t.Helper()
	file, err := fsys.Read("package.json")
	if err != nil {
		t.Fatal(err)
	}
	return pack.New(fsys, manifest.Parse(file).Root)
}

func TestJudgeNamesTheCause(t *testing.T) {
	for _, test := range []struct {
		packageJSON, ignore, file string
		packed                    bool
		cause                     string
	}{
		{`{"files": ["dist"]}`, "", "weavetab.json", false, `"files"`},
		{`{"files": ["dist"]}`, "dist", "dist/not/built/yet.js", true, `"dist"`},
		{`{"files": ["out/node"]}`, "", "out/node/lib/unbuilt.js", true, `"out/node"`},
		{`{"files": ["dist", "!**/*.map"]}`, "", "dist/a.map", false, `"!**/*.map"`},
		{`{}`, "src\n*.json\n", "weavetab.json", false, "*.json"},
		{`{}`, "dist/\n", "dist/lib/a.js", false, "dist/"},
		{`{}`, "", "node_modules/a/index.js", false, ""},
		{`{}`, "", "../shared/a.js", false, ""},
	} {
		fsys := files.InMemory(map[string]string{"package.json": test.packageJSON, ".gitignore": test.ignore})
		if got := listOf(t, fsys).Judge(test.file); got.Packed != test.packed || got.Cause.Text() != test.cause {
			t.Errorf("%+v: got %v because of %q", test, got.Packed, got.Cause.Text())
		}
	}
}

func TestJudgeNamesTheOneNPMThatLeavesAFileOut(t *testing.T) {
	for list, want := range map[string]string{
		`["lib", "!a.js"]`:         pack.NPM11,
		`["lib/a.js", "!**/*.js"]`: pack.NPM12,
		`["src"]`:                  "",
	} {
		fsys := files.InMemory(map[string]string{"package.json": `{"files": ` + list + `}`, "lib/a.js": ""})
		if got := listOf(t, fsys).Judge("lib/a.js"); got.Packed || got.OnlyBy != want {
			t.Errorf("%s: got %+v", list, got)
		}
	}
}

func FuzzPatterns(f *testing.F) {
	f.Add("dist/**/!(*.test).{js,ts}\n![a-]\\", "dist/a.js")
	f.Add(strings.Repeat("*a", 200)+"b", strings.Repeat("a", 250))
	f.Add(strings.Repeat("{a,b}", 100), "ab")
	f.Add(strings.Repeat("+(", 100)+"a"+strings.Repeat(")", 100), strings.Repeat("a", 50))
	f.Add(strings.Repeat("**/a/", 50)+"b", strings.Repeat("a/", 60)+"c")
	f.Fuzz(func(t *testing.T, ignore, name string) {
		list := listOf(t, files.InMemory(map[string]string{name: "", "package.json": "{}", ".npmignore": ignore}))
		for _, file := range list.Files() {
			if verdict := list.Judge(file); !verdict.Packed && verdict.OnlyBy == "" {
				t.Errorf("%q is listed but not packed", file)
			}
		}
	})
}
