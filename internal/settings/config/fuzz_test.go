package config

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func FuzzLoad(f *testing.F) {
	f.Add(`{"host": "2.6.4", "rules": {"a/*": "off"}, "ignore": [{"reason": "why", "rules": ["*"], "files": ["{a,**}/*.json"], "pointer": "/a~1b/0"}]}`, `{"a/b": [1]}`)
	f.Add(`{"allow": {"hosts": ["*.{a,b}.example"], "reads": ["~/notes/", "["]}, "trusted": ["@a/*"], "maxTokens": 10}`, `~/notes/../a`)
	f.Fuzz(func(t *testing.T, text, linted string) {
		c, file := load(text), &source.File{Path: "a/b.json", Text: linted}
		changes := c.Ignores("a/b", file.Span(len(linted)/2, len(linted)/2)) || c.Severity("a/b") != "" || c.Host() != "" || c.Clients() != nil
		_, limitsTokens := c.MaxTokens()
		changes = changes || limitsTokens || c.Trusts(linted) || !c.Allows("reads", linted) || !c.Allows("hosts", linted)
		for _, fault := range c.Faults(func() []string { return []string{"a/b"} }) {
			if !fault.Span.IsValid() {
				t.Errorf("%q has no place", fault.Message)
			}
		}
		if changes && len(c.violations) > 0 {
			t.Fatal("a faulty file has an effect")
		}
	})
}
