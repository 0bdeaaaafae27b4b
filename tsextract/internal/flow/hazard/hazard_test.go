package hazard

import (
	"regexp"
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
		if regexp.MustCompile(k.language).MatchString(text) {
			set |= k.hazard
		}
	}
	return set
}

func TestVerdictsOnPatterns(t *testing.T) {
	const proved, refuted, undecided = "proved", "refuted", "undecided"
	for _, c := range []struct {
		source, flags string
		hazard        Set
		want          string
	}{
		{`^[\w.-]+$`, "", Path, proved},
		{`^[\w.-]+$`, "", Dash, refuted},
		{`^(?!-).+$`, "", Dash, proved},
		{`^(?!-).+$`, "", Dollar, refuted},
		{`^(?!.*\.\.)[\w./-]+$`, "", Parent, proved},
		{`^[\w-]+(\/[\w-]+)*\.md$`, "", Parent | Absolute, proved},
		{`^\.\.\/\w+$`, "", LeadingParent, refuted},
		{`^\w+$`, "m", Semicolon, refuted},
		{`^[A-Z]+$`, "i", Letter, refuted},
		{`^https://([a-z]+\.)?example\.com/`, "", Host, proved},
		{`^https://example\.com`, "", Host, refuted},
		{`^https://.*example\.com/`, "", Host, refuted},
		{`^(?=\w*$).+$`, "", Semicolon, undecided},
		{`(`, "", Semicolon, undecided},
	} {
		verdict, got := NewPattern(c.source, c.flags).Matching(), refuted
		if c.hazard&^verdict.Proved == 0 {
			got = proved
		} else if verdict.Undecided.Has(c.hazard) {
			got = undecided
		}
		if got != c.want {
			t.Errorf("/%s/%s against %q is %s, want %s", c.source, c.flags, c.hazard.Example(), got, c.want)
		}
	}
}

func TestAMatchHoldsNothingExcluded(t *testing.T) {
	element := rapid.Custom(func(t *rapid.T) string {
		atoms := []string{`\w`, `[a-z]`, `[\w.]`, `[\w./-]`, `[^/]`, `[^.]`, `.`, `\.`, `\/`, `\S`, `a`, `(a|\/)`, `(\/[\w.]+)`, `[$(]`, `(?!\.)a`, `-`}
		return rapid.SampledFrom(atoms).Draw(t, "atom") + rapid.SampledFrom([]string{"", "+", "*", "?", "{1,9}"}).Draw(t, "count")
	})
	texts := []string{"a", "a.a", "../a", "a/../a", "a/a/../../a", "/a", "/../a", "a/a", "$(a)", "a;a", "a\na", "a'a", `a"a`, "a://a", "-a", "a a"}
	vm := goja.New()
	seeded.Check(t, func(t *rapid.T) {
		source := rapid.SampledFrom([]string{"^", "^", ""}).Draw(t, "start") +
			strings.Join(rapid.SliceOfN(element, 1, 3).Draw(t, "elements"), "") + rapid.SampledFrom([]string{"$", "$", ""}).Draw(t, "end")
		pattern := NewPattern(source, "")
		excluded := pattern.Matching().Proved
		for _, text := range texts {
			if err := vm.Set("text", text); err != nil {
				t.Fatal(err)
			}
			matches, err := vm.RunString("/" + source + "/.test(text)")
			if err != nil || matches.ToBoolean() != pattern.Matches(text) {
				t.Fatalf("/%s/ on %q: JavaScript says %v, %v", source, text, matches, err)
			}
			if wrong := held(text) & excluded; matches.ToBoolean() && wrong != 0 {
				t.Fatalf("/%s/ is said to exclude %q, and matches %q", source, wrong.Example(), text)
			}
		}
	})
}

func TestBacktrackingEnds(t *testing.T) {
	pattern := NewPattern(strings.Repeat("(.*)*", 40)+"!", "")
	if failing := pattern.Failing(); failing.Proved != 0 {
		t.Errorf("it catches %b", failing.Proved)
	}
}

func FuzzPattern(f *testing.F) {
	for _, seed := range []string{`^[\w.-]+$`, `^(?!\.)\w+$`, `\.\.(/|$)`, `^https://a\.test/`, `(`, `^()$`, `^a{0}|b$`} {
		f.Add(seed, "g", "$&")
	}
	f.Fuzz(func(t *testing.T, source, flags, replacement string) {
		pattern := NewPattern(source, flags)
		matching, failing := pattern.Matching().Proved, pattern.Failing().Proved
		rewrite := pattern.Rewrite(replacement, false)
		if all := matching | failing | pattern.Extracts()[0] | rewrite.Removed | rewrite.Escaped; all&^Any != 0 {
			t.Errorf("%b is no text", all)
		}
	})
}

func FuzzContext(f *testing.F) {
	for _, seed := range []string{`echo "`, `a\`, "https://a.test/b?c=", `'\''`, Blank + "/"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, before string) {
		if At(behavior.RunsShell, Position{Before: before}, Any) != At(behavior.RunsShell, Position{Before: Context(before)}, Any) {
			t.Errorf("%q does not stand for %q", Context(before), before)
		}
		if !strings.HasPrefix(before, Origin(before)) {
			t.Errorf("the origin is %q", Origin(before))
		}
		for effect := behavior.ReadsFile; effect <= behavior.ScriptsPage; effect++ {
			if harm := At(effect, Position{before, Requoted(before)}, 0); harm.By != 0 {
				t.Errorf("harmless text does harm: %+v", harm)
			}
		}
	})
}
