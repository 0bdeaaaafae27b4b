package pack_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

func FuzzScripts(f *testing.F) {
	f.Add("A=b npx --yes tsc && (npm run prepack | weavetab-lint)", "run-s build prepack; npm publish")
	f.Fuzz(func(t *testing.T, build, prepack string) {
		scripts := jsontree.NewObject().Set("build", jsontree.NewString(build)).Set("prepack", jsontree.NewString(prepack))
		for _, command := range pack.Commands(scripts, "prepack") {
			if len(command) == 0 {
				t.Fatal("a command has no words")
			}
		}
		if pending := pack.BuildOf(scripts).Pending; pending.Value != nil && pending.Key != "prepack" {
			t.Fatalf("npm does not run %q before packing", pending.Key)
		}
	})
}

func FuzzPackageJSON(f *testing.F) {
	f.Add(`{"name": "a", "files": ["dist/*", "!.env"], "bin": {"a": "../dist\\a.js"}, "main": "./a", "directories": {"bin": "dist"}}`, "A_TOKEN='b'\n#c")
	f.Fuzz(func(t *testing.T, packageJSON, dotEnv string) {
		fsys := files.InMemory(map[string]string{"package.json": packageJSON, ".env": dotEnv, "dist/.npmrc": dotEnv, "dist/a.js": ""})
		list := listOf(t, fsys)
		list.Secrets()
		for _, name := range list.Files() {
			if !fsys.IsFile(name) {
				t.Fatalf("%q is no file of the package", name)
			}
		}
	})
}
