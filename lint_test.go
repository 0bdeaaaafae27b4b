package lint_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	lint "github.com/weavetab-lint/weavetab-lint"
)

func TestARunThatJudgedNothingIsAnError(t *testing.T) {
	for want, c := range map[string]struct {
		options lint.Options
		path    string
	}{
		"nothing to lint":     {path: t.TempDir()},
		"no Weavetab version": {lint.Options{Host: "0.0.1"}, "examples/bookmarks"},
		"no client profile":   {lint.Options{Clients: []string{"lynx"}}, "examples/bookmarks"},
	} {
		if report, err := lint.Lint(t.Context(), c.options, c.path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v and %+v", want, err, report)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := lint.Inspect(cancelled, lint.Options{}, "examples/bookmarks"); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled run gives %v", err)
	}
}

func TestAFindingKeepsItsFixAndItsPackage(t *testing.T) {
	report, err := lint.Lint(t.Context(), lint.Options{}, "examples/bookmarks")
	if err != nil {
		t.Fatal(err)
	}
	version := report.Findings[1]
	if edit := version.Fixes[0].Edits[0]; edit.File != "examples/bookmarks/weavetab.json" || !strings.Contains(edit.Text, "1") || len(version.Related) != 1 {
		t.Errorf("%+v", version)
	}
	if want := (lint.Package{Path: "examples/bookmarks", Name: "weavetab-plugin-bookmarks", Complete: true}); report.Packages[0] != want {
		t.Errorf("%+v", report.Packages)
	}
}
