package schemalib_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/program"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/schemalib"
)

// TestAgainstRealLibraries compares with what testdata/goldens recorded, up to the order of keys and of sets.
func TestAgainstRealLibraries(t *testing.T) {
	const arkType = `import { type } from "arktype"; const convert = (t) => t.toJsonSchema();`
	for library, c := range map[string]struct{ version, header string }{
		"valibot":  {"1.6.0", `import * as v from "valibot"; import { toJsonSchema as convert } from "@valibot/to-json-schema";`},
		"typebox0": {"0.34.52", `import { Type } from "@sinclair/typebox"; const convert = (t) => t;`},
		"typebox1": {"1.4.9", `import Type from "typebox"; const convert = (t) => t;`},
		"arktype2": {"2.2.10", arkType},
		"arktype3": {"3.0.7", arkType},
	} {
		t.Run(library, func(t *testing.T) {
			recorded, err := os.ReadFile("testdata/" + library + ".tsv")
			if err != nil {
				t.Fatal(err)
			}
			var expressions, wanted []string
			for line := range strings.Lines(string(recorded)) {
				expression, want, _ := strings.Cut(line, "\t")
				expressions, wanted = append(expressions, expression), append(wanted, want)
			}
			realm := start(t, c.version, fmt.Sprintf("%s export default [%s].map((t) => convert(t));", c.header, strings.Join(expressions, ",\n")))
			converted, _ := realm.Items(realm.Get(realm.Load(), "default"))
			if len(converted) != len(wanted) || len(wanted) < 100 {
				t.Fatalf("%d results for %d types: %v", len(converted), len(wanted), realm.Failure)
			}
			for i, value := range converted {
				if got, want := canonical(t, realm.Snapshot(value).JSON()), canonical(t, wanted[i]); got != want {
					t.Errorf("%s\n got %s\nwant %s", expressions[i], got, want)
				}
			}
		})
	}
}

func start(t *testing.T, version, code string) *sandbox.Realm {
	t.Helper()
	fsys := files.InMemory(map[string]string{"index.js": code})
	parsed, err := program.Parse(bundle.Build(bundle.Options{Files: fsys, Layout: entry.NewLayout(fsys, "."), Entry: "index.js", Modelled: func(string) bool { return true }}))
	if err != nil {
		t.Fatal(err)
	}
	compiled, err := parsed.Compile(nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	realm := sandbox.New(compiled, fsys, nil)
	schemalib.Install(realm, func(string) string { return version })
	return realm
}

func canonical(t *testing.T, text string) string {
	t.Helper()
	var value any
	if err := json.Unmarshal([]byte(text), &value); err != nil {
		t.Fatal(err)
	}
	sortSets(value)
	encoded, _ := json.Marshal(value) // it was just decoded
	return string(encoded)
}

func sortSets(value any) {
	switch v := value.(type) {
	case []any:
		for _, item := range v {
			sortSets(item)
		}
	case map[string]any:
		for key, member := range v {
			sortSets(member)
			if set, ok := member.([]any); ok && (key == "required" || key == "anyOf") {
				slices.SortFunc(set, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
			}
		}
	}
}
