package hazard

import (
	"strings"
	"testing"

	"github.com/dop251/goja"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// held is the hazards that a text really has.
func held(text string) (set Set) {
	for _, k := range kinds {
		if k.isIn(text) {
			set |= k.hazard
		}
	}
	return set
}

func TestAMatchHoldsNothingExcluded(t *testing.T) {
	element := rapid.Custom(func(t *rapid.T) string {
		atoms := []string{`\w`, `[a-z]`, `[\w.]`, `[\w./-]`, `[^/]`, `[^.]`, `.`, `\.`, `\/`, `\S`, `a`, `(a|\/)`, `(\/[\w.]+)`, `[$(]`}
		return rapid.SampledFrom(atoms).Draw(t, "atom") + rapid.SampledFrom([]string{"", "+", "*", "?", "{1,9}"}).Draw(t, "count")
	})
	texts := []string{"a", "a.a", "../a", "a/../a", "a/a/../../a", "/a", "/../a", "a/a", "$(a)", "a;a", "a\na", "a'a", `a"a`, "a://a"}
	vm := goja.New()
	seeded.Check(t, func(t *rapid.T) {
		source := rapid.SampledFrom([]string{"^", "^", ""}).Draw(t, "start") +
			strings.Join(rapid.SliceOfN(element, 1, 3).Draw(t, "elements"), "") + rapid.SampledFrom([]string{"$", "$", ""}).Draw(t, "end")
		pattern := NewPattern(source, "")
		excluded, _ := pattern.Verdicts()
		for _, text := range texts {
			if err := vm.Set("text", text); err != nil {
				t.Fatal(err)
			}
			matches, err := vm.RunString("/" + source + "/.test(text)")
			if err != nil || matches.ToBoolean() != pattern.Matches(text) {
				t.Fatalf("/%s/ on %q: JavaScript says %v, %v", source, text, matches, err)
			}
			// Dots are judged by whether a run of them can repeat, which misses a fixed pair.
			if wrong := held(text) & excluded &^ Parent; matches.ToBoolean() && wrong != 0 {
				t.Fatalf("/%s/ is said to exclude %q, and matches %q", source, wrong.Example(), text)
			}
		}
	})
}

func TestBacktrackingEnds(t *testing.T) {
	pattern := NewPattern(strings.Repeat("(.*)*", 40)+"!", "")
	if _, caught := pattern.Verdicts(); caught != Any {
		t.Errorf("it catches %b", caught)
	}
}

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{`^[\w.-]+$`, `^(?!\.)\w+$`, `\.\.(/|$)`, `^https://a\.test/`, `(`, `^()$`, `^a{0}|b$`} {
		f.Add(seed, "g", "$&")
	}
	f.Fuzz(func(t *testing.T, source, flags, replacement string) {
		pattern := NewPattern(source, flags)
		matching, failing := pattern.Verdicts()
		rewrite := pattern.Rewrite(replacement, false)
		if all := matching | failing | pattern.Extracts() | rewrite.Removed | rewrite.Escaped; all&^Any != 0 {
			t.Errorf("%b is no text", all)
		}
	})
}

func FuzzContext(f *testing.F) {
	for _, seed := range []string{`echo "`, `a\`, "https://a.test/b?c=", `'\''`, Blank + "/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		if At(behavior.RunsShell, before, Any, false) != At(behavior.RunsShell, Context(before), Any, false) {
			t.Errorf("%q does not stand for %q", Context(before), before)
		}
		if !strings.HasPrefix(before, Origin(before)) {
			t.Errorf("the origin is %q", Origin(before))
		}
		for effect := behavior.ReadsFile; effect <= behavior.ScriptsPage; effect++ {
			if harm := At(effect, before, 0, Requoted(before)); harm.By != 0 {
				t.Errorf("harmless text does harm: %+v", harm)
			}
		}
	})
}
