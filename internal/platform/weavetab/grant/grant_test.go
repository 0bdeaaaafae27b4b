package grant_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func read(text string) *grant.Set { return grant.Read(manifest.ParseText(text)) }

func TestLegacyStrings(t *testing.T) {
	for text, want := range map[string]string{
		"tools":             "tools.add=true",
		"prompts.anything":  "prompts.add=true",
		"hooks":             "hooks.onBeforeAction=true hooks.onAfterAction=true",
		"hud.styles.more":   "extension.styles=true",
		"browser":           "cdp.evaluate=true",
		"browser.navigate":  "cdp.navigate=true",
		"fs.write":          `filesystem.write=["*"]`,
		"tools.override.it": "",
		"network":           "network.intercept=true",
		"config":            "config.read=true",
		"desktop":           "",
		"desktop.slack":     `desktop.apps=["slack"]`,
		"tools:add":         "",
	} {
		var got []string
		set := read(`["` + text + `"]`)
		for _, g := range set.Grants {
			got = append(got, g.String()+"="+g.Value.JSON())
		}
		if strings.Join(got, " ") != want || (len(set.Ineffective) > 0) != (want == "") {
			t.Errorf("%s grants %v, with the ineffective %v; want %s", text, got, set.Ineffective, want)
		}
	}
}

func TestManifestReplacesWholeCategories(t *testing.T) {
	code := read(`{"tools": {"add": true}, "cdp": {"evaluate": true}}`)
	if both := read(`{"cdp": {"dom": true}}`).Over(code); !both.Has("tools", "add") || !both.Has("cdp", "dom") || both.Has("cdp", "evaluate") {
		t.Error("an object must replace only the categories that it has")
	}
	if read(`["cdp"]`).Over(code).Has("tools", "add") {
		t.Error("a list must discard the code's grants")
	}
}

func TestExtensionFlags(t *testing.T) {
	set, older, newer := read(`{"extension": {"hud": true, "styles": false}}`), host.Find("2.6.2"), host.Find("2.6.4")
	for flag, want := range map[string][2]bool{"hud": {true, true}, "styles": {false, false}, "scripts": {true, false}} {
		if got := [2]bool{set.AllowsExtension(older, flag), set.AllowsExtension(newer, flag)}; got != want {
			t.Errorf("%s: got %v, want %v", flag, got, want)
		}
	}
}
