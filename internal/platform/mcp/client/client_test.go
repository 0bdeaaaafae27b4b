package client

import (
	"strings"
	"testing"
)

func TestEveryLimitHasItsSource(t *testing.T) {
	for _, limit := range table {
		if limit.Client == "" || !strings.HasPrefix(limit.Source, "https://") || !strings.HasPrefix(limit.AsOf, "20") {
			t.Errorf("incomplete: %+v", limit)
		}
	}
}

func TestProfilesAreOptIn(t *testing.T) {
	if got := On(OpenObject); len(got) > 0 {
		t.Errorf("%v applies without being chosen", got)
	}
	if got := Chosen([]string{"kimi", ""}).String(); got != "Kimi" {
		t.Errorf("got %q", got)
	}
}
