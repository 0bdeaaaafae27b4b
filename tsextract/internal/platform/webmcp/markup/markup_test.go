package markup_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
)

var languages = []string{"a.html", "a.vue", "a.svelte", "a.astro"}

// checkDocument holds Parse to what its callers rely on: places lie in the file, and isolated code stays in place.
func checkDocument(t interface{ Fatalf(string, ...any) }, name, text string) {
	file := &source.File{Path: name, Text: text}
	document := markup.Parse(file)
	for _, form := range document.Forms {
		if !strings.EqualFold(form.Span.Text(), "form") {
			t.Fatalf("a form is at %q", form.Span.Text())
		}
		for _, attribute := range form.Attributes.Members {
			if attribute.KeySpan.Text() == "" || attribute.Value.Span.End > len(text) {
				t.Fatalf("the attribute %q is misplaced", attribute.Key)
			}
		}
	}
	for _, script := range document.Scripts {
		if body := script.Body; body.IsValid() {
			isolated := &source.File{Text: markup.Isolate(body)}
			if isolated.Text[body.Start:] != body.Text() || isolated.Position(body.Start) != file.Position(body.Start) {
				t.Fatalf("the script at %v has moved to %v", file.Position(body.Start), isolated.Position(body.Start))
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`<form toolname="a" :b='c' {d} e=f/><input name=q></form><script lang=ts>let a</script>`)
	f.Add("😀\r\n{#if a > '}'}<form on:x={() => 1}>{/if}<script>\xff")
	f.Fuzz(func(t *testing.T, text string) {
		for _, name := range languages {
			checkDocument(t, name, text)
		}
	})
}

func TestAnyMarkupKeepsItsPlaces(t *testing.T) {
	pieces := []string{"<form", "<script>", "</script>", "<select", "</form>", ">", "/", " ", "=", "a", `"`, "'", "{", "}", "\r\n", "é", "😀", "<!--", "-->"}
	seeded.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 40).Draw(t, "pieces"), "")
		checkDocument(t, rapid.SampledFrom(languages).Draw(t, "name"), text)
	})
}

func TestAttributes(t *testing.T) {
	form := markup.Parse(&source.File{Path: "a.vue", Text: `<form A = 'x&lt;' a="second" flag :bound="b" c=d>`}).Forms[0]
	if got := form.Attributes.JSON(); got != `{"a":"x<","flag":"","c":"d"}` || !form.Attribute("bound").HasUnknown() {
		t.Errorf("got %s", got)
	}
	if got := form.Attribute("a").Span.Text(); got != "'x&lt;'" {
		t.Errorf("the value is at %q", got)
	}
}
