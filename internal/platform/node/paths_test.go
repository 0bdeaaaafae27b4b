package node

import (
	"path"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func tokensOf(text string) *js.File { return js.Of(&source.File{Path: "a.js", Text: text}) }

func TestAPathIsTheSameHoweverItIsSpelt(t *testing.T) {
	const module = "a/b/c/d/e/f/index.js"
	seeded.Check(t, func(t *rapid.T) {
		folders := []string{"__dirname", "import.meta.dirname", "path.dirname(fileURLToPath(import.meta.url))", `fileURLToPath(new URL(".", import.meta.url))`}
		expression, want, program := rapid.SampledFrom(folders).Draw(t, "folder"), path.Dir(module), ""
		for i, step := range rapid.SliceOfN(rapid.SampledFrom([]string{"..", "x", "x/y"}), 0, 5).Draw(t, "steps") {
			spellings := []string{`join(@, "#")`, `(0, path_1.resolve)(@, '#')`, `(@ + "/#")`, "`${@}/#`"}
			spelling := strings.Replace(rapid.SampledFrom(spellings).Draw(t, "spelling"), "#", step, 1)
			expression, want = strings.Replace(spelling, "@", expression, 1), path.Join(want, step)
			if name := "p" + strconv.Itoa(i); rapid.Bool().Draw(t, "named") {
				program, expression = program+"const "+name+" = "+expression+";\n", name
			}
		}
		program += "read(" + expression + ");"
		if got := PathUses(tokensOf(program), "read")[0]; got.Base != ModuleFile || got.IsPartial || got.IsURL || got.From(module) != want {
			t.Fatalf("%s\ngot %+v, want %s", program, got.Path, want)
		}
	})
}

func TestBrokenCodeIsReadToItsEnd(t *testing.T) {
	words := strings.Fields("read ( ) [ ] { } ` ${ . , + || === ! 0 1 'a' const a = new URL join process.argv[1] import.meta.url __dirname exports")
	seeded.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(words), 0, 40).Draw(t, "words"), " ")
		file := tokensOf(text)
		for _, use := range PathUses(file, "read") {
			if use.Base == ModuleFile && !strings.Contains(text, "import.meta") && !strings.Contains(text, "__dirname") {
				t.Fatalf("%s: the base is made up", text)
			}
		}
		if LinkBlindMainTest(file).IsValid() && !strings.Contains(text, "===") {
			t.Fatalf("%s has no test", text)
		}
	})
}
