package zod_test

import (
	"testing"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

func compile(t testing.TB, code string) (*program.Compiled, *files.FS) {
	t.Helper()
	fsys := files.InMemory(map[string]string{"index.js": code})
	built := bundle.Build(bundle.Options{Files: fsys, Layout: entry.NewLayout(fsys, "."), Entry: "index.js", Modelled: func(string) bool { return true }})
	if built.Script == nil {
		t.Fatal(built.Gaps)
	}
	parsed, err := program.Parse(built)
	if err != nil {
		t.Fatal(err)
	}
	compiled, err := parsed.Compile(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return compiled, fsys
}

// load runs a module with Zod at a version, and returns its exports.
func load(t testing.TB, version, code string) (*sandbox.Realm, goja.Value) {
	t.Helper()
	compiled, fsys := compile(t, code)
	realm := sandbox.New(compiled, fsys, nil)
	zod.Install(realm, version)
	exports := realm.Load()
	if exports == nil {
		t.Fatal(realm.Failure.Message)
	}
	return realm, exports
}
