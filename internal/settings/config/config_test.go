package config

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

func load(text string) *Config { return Load(files.InMemory(map[string]string{FileName: text})) }

func TestNarrowestSelectorWins(t *testing.T) {
	c := load(`{"rules": {"a/b": "error", "a/*": "off", "*": "note"}} // comments are fine`)
	if c.Severity("a/b") != "error" || !c.Off("a/c") || c.Severity("z/z") != "note" {
		t.Errorf("a/b is %s, a/c %s, z/z %s", c.Severity("a/b"), c.Severity("a/c"), c.Severity("z/z"))
	}
}

func TestIgnores(t *testing.T) {
	file := &source.File{Path: "conf/x.json", Text: `{"a/b": [0, {"HERE": 1}], "c": 2}`}
	start := strings.Index(file.Text, `"HERE"`)
	for entry, want := range map[string]bool{
		`"rules": ["a/b"]`:                          true,
		`"rules": ["a/*"]`:                          true,
		`"rules": ["a/c"]`:                          false,
		`"rules": ["*"], "files": ["**/*.json"]`:    true,
		`"rules": ["*"], "files": ["./conf/"]`:      true,
		`"rules": ["*"], "files": ["*.json"]`:       false,
		`"rules": ["*"], "pointer": "/a~1b/1/HERE"`: true,
		`"rules": ["*"], "pointer": "/a~1b"`:        true,
		`"rules": ["*"], "pointer": "/a~1b/0"`:      false,
		`"rules": ["*"], "pointer": "/c/absent"`:    false,
		`"rules": ["*"], "file": ["elsewhere"]`:     false, // a faulty file hides nothing
	} {
		if got := load(`{"ignore": [{"reason": "why", `+entry+`}]}`).Ignores("a/b", file.Span(start, start+6)); got != want {
			t.Errorf("%s: got %t", entry, got)
		}
	}
}

func TestSpellings(t *testing.T) {
	for pattern, want := range map[string]int{
		"src/**": 1, "a,b": 1, "{a,b}/*.{js,ts,vue}": 6, "{a,{b,c}{d,e}}": 5, `\{a,b\}`: 1, "{a,[}]b,c}": 3,
		strings.Repeat("{a,b}", 100): maxExpansion + 1,
	} {
		if got := spellings(pattern); got != want {
			t.Errorf("%s: got %d", pattern, got)
		}
	}
}
