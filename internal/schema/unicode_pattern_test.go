package schema

import "testing"

// Each answer agrees with new RegExp(pattern, "u") under Node.
func TestRefusedUnderUnicode(t *testing.T) {
	for pattern, want := range map[string]string{
		`^[a-z\_]+$`: `\_`, `a\-b`: `\-`, `[\w-.]`: `\w-.`, `[.-\d]`: `.-\d`, `{id}`: "{", `a]`: "]", `\é`: `\é`,
		`[a\-z]`: "", `[\w-]`: "", `[-\w]`: "", `[^-\w]`: "", `^\d{2,}\/\p{L}[{}]$`: "", `[a-z\d]`: "", `[a-z-\d]`: "", `(?<a>b)\k<a>`: "",
	} {
		if got := RefusedUnderUnicode(pattern); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}
