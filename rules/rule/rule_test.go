package rule

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func TestDeclareRefusesAnIncompleteRule(t *testing.T) {
	sound := Rule{ID: "house/no-2nd-try", Severity: Note, Platforms: model.MCP, Summary: "a", Check: func(*Pass) {}}
	Declare(sound)
	t.Cleanup(func() { delete(declared, sound.ID) })
	for want, change := range map[string]func(*Rule){
		"is taken":          func(r *Rule) { r.ID = sound.ID },
		"family/short-name": func(r *Rule) { r.ID = "house/No Spaces" },
		"severity":          func(r *Rule) { r.Severity = "fatal" },
		"Platforms":         func(r *Rule) { r.Platforms = 0 },
	} {
		r := sound
		r.ID = "house/other"
		change(&r)
		if err := r.validate(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
