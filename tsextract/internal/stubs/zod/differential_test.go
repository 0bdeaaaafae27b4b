package zod_test

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dop251/goja"
	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/zod"
)

const throws = "throws"

// bothImports gives the questions their two globals.
const bothImports = `import * as library from %q; import * as converter from "zod-to-json-schema";
	globalThis.testedZod = library; globalThis.testedConverter = converter.zodToJsonSchema;`

var converters = map[string]schema.Converter{"legacy": schema.MCPLegacy, "mcp1": schema.MCP1, "mcp2": schema.MCP2, "fastmcp4": schema.FastMCP4}

// TestAgainstRealLibraries compares with the digests that testdata/goldens recorded. To see a real
// answer in full, give that script the library and the program.
func TestAgainstRealLibraries(t *testing.T) {
	for library, specifier := range map[string]string{"zod3": "zod/v3", "zod4": "zod", "mini": "zod/mini"} {
		t.Run(library, func(t *testing.T) {
			t.Parallel()
			compareGoldens(t, library, fmt.Sprintf(bothImports, specifier), func(string) bool { return true })
		})
	}
}

// TestInlinedLibraries runs real libraries, minified, in the sandbox: Zod, for the reader to read, and
// zod-to-json-schema, to read the stand-in. It is skipped where testdata/goldens has no packages.
func TestInlinedLibraries(t *testing.T) {
	folder, err := filepath.Abs("testdata/goldens")
	if _, missing := os.Stat(folder + "/node_modules"); err != nil || missing != nil {
		t.Skip("run npm install in testdata/goldens")
	}
	for _, test := range []struct{ library, specifier, questions string }{
		{"zod3", "zod3", "mcp1"}, {"zod4", "zod", "mcp1"}, {"mini", "zod/mini", "mcp1"}, {"zod3", "zod/v3", "zodToJsonSchema(s)"},
	} {
		t.Run(test.library, func(t *testing.T) {
			built := api.Build(api.BuildOptions{
				Stdin:  &api.StdinOptions{Contents: fmt.Sprintf(bothImports, test.specifier), ResolveDir: folder},
				Bundle: true, External: []string{"zod/v3"}, Format: api.FormatESModule, MinifyIdentifiers: true, MinifySyntax: true, MinifyWhitespace: true,
			})
			if len(built.Errors) > 0 {
				t.Fatal(built.Errors)
			}
			header := "globalThis.console = { warn() {} };" + string(built.OutputFiles[0].Contents)
			compareGoldens(t, test.library, header, func(question string) bool { return strings.HasPrefix(question, test.questions) })
		})
	}
}

func compareGoldens(t *testing.T, library, header string, asked func(question string) bool) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + library + ".tsv")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimSpace(strings.ReplaceAll(string(data), "\r", "")), "\n")
	questions := strings.Split(lines[0], "\t")
	last := len(questions) - 1
	realm, exports := load(t, "4.6.7", header+`
		export const buildSchema = (program) => new Function("z", program)(testedZod);
		export const askQuestion = (question, built) =>
			JSON.stringify(new Function("z", "zodToJsonSchema", "s", "options", "inputs", "return " + question)(testedZod, testedConverter, ...built));`)
	for _, line := range lines[1:] {
		row := strings.Split(line, "\t")
		for i, question := range questions[:last] {
			if !asked(question) {
				continue
			}
			if got := answer(realm, exports, row[last], question); digest(t, got) != row[i] {
				t.Errorf("%s\n\t%s\n\tgives %s\n\twant the digest %s", row[last], question, got, row[i])
			}
		}
	}
}

func answer(realm *sandbox.Realm, exports goja.Value, program, question string) string {
	built := realm.Call(realm.Get(exports, "buildSchema"), goja.Undefined(), realm.VM.ToValue(program))
	if built == nil {
		return throws
	}
	name, side, _ := strings.Cut(question, " ")
	converter, isConverter := converters[name]
	if !isConverter {
		if result := realm.Call(realm.Get(exports, "askQuestion"), goja.Undefined(), realm.VM.ToValue(question), built); result != nil {
			return result.String()
		}
		return throws
	}
	given := realm.Get(built, "0")
	switch side {
	case "shape":
		given = realm.Get(given, "shape")
	case "result":
		given = realm.NewObject(sandbox.Members{"result": given})
	}
	var node *schema.Node
	if !goja.IsUndefined(given) {
		node = zod.Read(realm, given, source.Span{})
	}
	served := converter.Input(node)
	if side == "output" || side == "result" {
		served = converter.Output(node)
	}
	if served.Failure != nil {
		return throws
	}
	return served.JSON.JSON()
}

// digest hashes JSON with its keys sorted.
func digest(t *testing.T, answer string) string {
	t.Helper()
	if answer == throws {
		return throws
	}
	var value any
	if err := json.Unmarshal([]byte(answer), &value); err != nil {
		t.Fatal(err)
	}
	var sorted bytes.Buffer
	encoder := json.NewEncoder(&sorted)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		t.Fatal(err)
	}
	return fmt.Sprintf("%x", sha256.Sum256(bytes.TrimSpace(sorted.Bytes())))[:6]
}
