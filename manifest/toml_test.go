package manifest_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/pelletier/go-toml/v2"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

const sampleTOML = "n = 1_000\n[a.\"b c\"]\nargs = [\"x\", 'y', { on = true }]\nenv.K = 0.5\n[[r]]\nv = 1\n[[r]]\n[r.s]\nv = 2\n"

func TestTOMLAgreesWithTheDecoder(t *testing.T) {
	var decoded map[string]any
	if err := toml.Unmarshal([]byte(sampleTOML), &decoded); err != nil {
		t.Fatal(err)
	}
	encoded, _ := json.Marshal(decoded)
	want := manifest.ParseText(string(encoded))
	for _, text := range []string{sampleTOML, source.BOM + strings.ReplaceAll(sampleTOML, "\n", "\r\n")} {
		got := manifest.ParseTOML(&source.File{Text: text})
		if !jsontree.Equal(got.Root, want) || got.Get("a", "b c", "args").Items[1].Span.Text() != "'y'" {
			t.Errorf("%q gives %s, %v", text, got.Root.JSON(), got.Err)
		}
	}
}

func TestTOMLErrorsAreLocated(t *testing.T) {
	for _, second := range []string{"b = ", "a = 2", "[a]", "b = " + strings.Repeat("[", 300) + strings.Repeat("]", 300), "[" + strings.Repeat("k.", 300) + "k]"} {
		file := &source.File{Text: "a = 1\n" + second + "\n"}
		if got := manifest.ParseTOML(file); got.Root != nil || file.LineAt(got.Err.Span.Start) != 2 {
			t.Errorf("%.20q gives %+v", second, got.Err)
		}
	}
}

func FuzzParseTOML(f *testing.F) {
	f.Add(sampleTOML)
	f.Add("[a]\n[[a]]\n[a.b]\nc = 1979-05-27")
	f.Fuzz(func(t *testing.T, text string) {
		document := manifest.ParseTOML(&source.File{Text: text})
		if (document.Root == nil) == (document.Err == nil) || document.Err != nil && document.Err.Span.End > len(text) {
			t.Errorf("%+v", document)
		}
	})
}
