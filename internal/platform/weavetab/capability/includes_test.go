package capability

import "testing"

func TestIncludes(t *testing.T) {
	for _, c := range []struct {
		category, outer, inner string
		want                   bool
	}{
		{"network", "*", "example.com", true},
		{"network", "*.example.com", "example.com", true},
		{"network", "*.example.com", "badexample.com", false},
		{"network", "Example.com", "https://example.com/v1", true},
		{"network", "https://example.com/", "example.com", true},
		{"network", "example.com", "*.example.com", false},
		{"network", "https://example.com/v1", "example.com", false},
		{"network", "localhost:3000", "localhost:22", false},
		{"network", "api.*.com", "other.com", false},
		{"filesystem", "/", "~/notes", true},
		{"filesystem", "~/notes", "$HOME/notes/a", true},
		{"filesystem", "~/notes/**", "~/notes/*.md", true},
		{"filesystem", "~/notes/*.md", "~/notes", false},
		{"filesystem", "~/notes", "~/notes*", false},
		{"filesystem", "/a", "/a/*/../../b", false},
		{"filesystem", ".", "../a", false},
		{"filesystem", "$DATA/a", "/etc", false},
		{"desktop", "VSCode", "code", true},
		{"desktop", "Fire*", "Terminal", false},
	} {
		if got := Includes(c.category, c.outer, c.inner); got != c.want {
			t.Errorf("%q includes %q: got %t", c.outer, c.inner, got)
		}
	}
}
