package npm

import "testing"

func TestCleanAgreesWithNPM(t *testing.T) {
	for text, want := range map[string]string{"1.2.0beta": "1.2.0-beta", "=1.2.0": "1.2.0", " v01.2.0+b": "1.2.0", "1.2.0.1": "", "1.2": "", "one": ""} { //nolint:gocritic // the space in a key is meant
		if got := Clean(text); got != want {
			t.Errorf("%q: got %q", text, got)
		}
	}
}

func FuzzRange(f *testing.F) {
	f.Add(">=2.6.0-beta.1 <3 || ~1.x", "2.6.4+a")
	f.Add("1 - 2", "*")
	f.Fuzz(func(t *testing.T, text, other string) {
		if IsVersion(other) && Compare(other, other) != 0 {
			t.Fatalf("%q differs from itself", other)
		}
		r, ok := ParseRange(text)
		if !ok {
			return
		}
		floor, allowed := r.Floor(), r.Allows(other)
		r.IsOpenEnded()
		if second, ok := ParseRange(other); ok {
			r.Overlaps(second)
		}
		if r.Floor() != floor || r.Allows(other) != allowed {
			t.Fatal("a question changed the range")
		}
	})
}
