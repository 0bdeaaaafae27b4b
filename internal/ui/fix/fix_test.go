package fix_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/fix"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// linter runs the real rules, and keeps the findings of the families whose fixes these tests expect.
func linter(root string) fix.Linter {
	return func(buffers map[string]string) ([]finding.Finding, error) {
		pkg, err := files.OnDisk(root, buffers)
		if err != nil {
			return nil, err
		}
		result, err := lint.Package(pkg, analyzers.Options{})
		var kept []finding.Finding
		for _, family := range []string{"budget/", "manifest/", "path/", "permission/no-reason", "weave/"} {
			kept = append(kept, linttest.Only(result.Findings, family)...)
		}
		return kept, err
	}
}

type fataler interface{ Fatal(...any) }

func must[T any](value T, err error) func(fataler) T {
	return func(t fataler) T {
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

// plugin saves the clean plugin with exactly this manifest.
func plugin(t *testing.T, manifestText string) (root, manifestPath string) {
	contents := linttest.Files(t, model.Weavetab, rule.Example{"AGENTS.md": "# Notes\r\n\r\nKeep each note to one sentence.\r\n"})
	contents["weavetab.json"], contents["src/index.ts"] = manifestText, "export default { tools: [] };"
	root = linttest.Write(t, contents)
	return root, filepath.Join(root, "weavetab.json")
}

func fixed(t fataler, root, name string, consent bool) string {
	if err := must(fix.Prepare(root, linter(root), consent))(t).Write(); err != nil {
		t.Fatal(err)
	}
	return string(must(os.ReadFile(filepath.Join(root, name)))(t))
}

const (
	untidy = source.BOM + "{\r\n\t// the plugin\r\n\t\"name\": \"notes\",\r\n\t\"id\": \"notes\",\r\n" +
		"\t\"entry\": \"dist\\\\index.js\",\r\n\t\"agentsMd\": \"AGENTS.md\",\r\n\t\"Tags\": [\"a\",],\r\n}"
	tidy = "{\r\n\t\"name\": \"notes\",\r\n\t\"entry\": \"dist/index.js\",\r\n" +
		"\t\"instructions\": \"# Notes\\n\\nKeep each note to one sentence.\",\r\n\t\"tags\": [\"a\"]\r\n}"
)

func TestFixesKeepTheFormat(t *testing.T) {
	for _, saved := range []string{untidy, inUTF16(untidy, unicode.LittleEndian)} {
		root, _ := plugin(t, saved)
		if got := fixed(t, root, "weavetab.json", true); got != tidy {
			t.Errorf("got %q", got)
		}
	}
}

func TestAMisspeltKeyIsCorrectedBeforeItIsMissed(t *testing.T) {
	root, _ := plugin(t, `{"instrucions": "Keep every note very short."}`)
	if got := fixed(t, root, "weavetab.json", false); got != `{"instructions": "Keep every note very short."}` {
		t.Errorf("got %s", got)
	}
}

func TestGrantsNeedConsent(t *testing.T) {
	root := linttest.Write(t, linttest.Files(t, model.Weave, rule.Example{"workspace.json": `{"agents": {"clerk": {"capabilities": null}}}`}))
	for _, consent := range []bool{false, true} {
		if got := fixed(t, root, "workspace.json", consent); strings.Contains(got, `["tool:notes:invoke:note_echo"]`) != consent {
			t.Errorf("with consent %t: %s", consent, got)
		}
	}
}

func TestRespeltGrantsAndCommentsNeedConsent(t *testing.T) {
	for member, needsConsent := range map[string]bool{
		`"permisions": {}`: true,
		`"permissions": {"filesytem": {"write": ["/"]}}`:        true,
		`"permissions": {"network": {"allowedDomains": ["*"]}}`: true,
		`"permissions": {"tools": {"Reason": "Adds notes"}}`:    false,
		`"tags": [/* agreed with the store */]`:                 true,
	} {
		before := `{"instructions": "Keep every note very short.", ` + member + `}`
		root, _ := plugin(t, before)
		if got := fixed(t, root, "weavetab.json", false); (got == before) != needsConsent {
			t.Errorf("without consent, %s became %s", member, got)
		}
		if fixed(t, root, "weavetab.json", true) == before {
			t.Errorf("with consent, %s stayed", member)
		}
	}
}

func TestAKeyIsNotRenamedOntoAnotherType(t *testing.T) {
	for member, isRenamed := range map[string]bool{
		`"Tags": ["a"]`: true, `"Tags": "a"`: false, `"Tags": [1]`: false, `"Author": {"name": 1}`: false,
		`"permissions": {"network": {"allowedDomains": "*"}}`: false,
	} {
		before := `{"instructions": "Keep every note very short.", ` + member + `}`
		root, _ := plugin(t, before)
		if got := fixed(t, root, "weavetab.json", true); (got != before) != isRenamed {
			t.Errorf("%s became %s", member, got)
		}
	}
}

func TestSafeFixesKeepComments(t *testing.T) {
	root, _ := plugin(t, "{\n  // a\n  \"id\": \"notes\", // b\n  \"name\": \"notes\", /* c */\n  // d\n  \"agentsMd\": \"AGENTS.md\", // e\n}")
	got := fixed(t, root, "weavetab.json", false)
	for _, comment := range []string{"// a", "// b", "/* c */", "// d", "// e"} {
		if !strings.Contains(got, comment) || strings.Contains(got, `"id"`) {
			t.Fatalf("got %s", got)
		}
	}
}

func TestAPlanWritesNothing(t *testing.T) {
	const before = "{\n  \"id\": \"notes\",\n  \"name\": \"notes\",\n  \"instructions\": \"Keep every note very short.\"\n}\n"
	root, name := plugin(t, before)
	diff := must(fix.Prepare(root, linter(root), false))(t).Diff("notes")
	if !strings.HasPrefix(diff, "--- notes/weavetab.json\n") || !strings.Contains(diff, "\n-  \"id\": \"notes\",\n") {
		t.Errorf("the diff is:\n%s", diff)
	}
	if string(must(os.ReadFile(name))(t)) != before {
		t.Error("the file has changed")
	}
}

func TestAPreviewHidesACredentialWhereverItStands(t *testing.T) {
	const password = "q7Zr2Lw9Xk4Tn8Vb"
	root, _ := plugin(t, `{"defaultConfig": {"password": "`+password+`", "hint": "try `+password+`"},}`)
	if diff := must(fix.Prepare(root, linter(root), false))(t).Diff(""); !strings.Contains(diff, "hint") || strings.Contains(diff, password) {
		t.Errorf("the diff is:\n%s", diff)
	}
}

func TestAPreviewHidesWhatAnotherFileCallsACredential(t *testing.T) {
	const chosen, drawn = "Otter-2031!", "k3Jq8ZtV1mWc5RbN7yHd2LsG"
	root, _ := plugin(t, `{"defaultConfig": {"hint": "`+chosen+`", "seed": "`+drawn+`"},}`)
	must(0, os.WriteFile(filepath.Join(root, "db.js"), []byte(`export const password = "`+chosen+`";`), 0o644))(t)
	if diff := must(fix.Prepare(root, linter(root), false))(t).Diff(""); !strings.Contains(diff, "hint") || strings.Contains(diff, chosen) || strings.Contains(diff, drawn) {
		t.Errorf("the diff is:\n%s", diff)
	}
}

func TestFixingIsIdempotentAndKeepsJSONValid(t *testing.T) {
	members := []string{
		`"name": "notes"`, `"id": "x"`, `"agentsMd": "AGENTS.md"`, `"entry": "dist\\index.js"`, `"entry": "dist/index"`, `"Entry": "dist"`,
		`"tags": ["a",]`, `"Tags": []`, `"TAGS": [1]`, `"instructions": ["Keep each note short.", "Really."]`, `"instructions": ""`,
		`"permisions": {"network": {"allowedDomains": [], "domians": []}}`, `"defaultConfig": {"keep": "é", "keep": "é"}`,
	}
	root, name := plugin(t, "{}")
	seeded.Check(t, func(t *rapid.T) {
		gap := rapid.SampledFrom([]string{"", " ", "\n  ", "\r\n\t", " // a\n", "/* b */"})
		var text string
		for _, member := range rapid.SliceOfN(rapid.SampledFrom(members), 1, 6).Draw(t, "members") {
			text += gap.Draw(t, "gap") + member + gap.Draw(t, "gap") + ","
		}
		text = "{" + strings.TrimSuffix(text, rapid.SampledFrom([]string{"", ","}).Draw(t, "cut")) + "}"
		must(0, os.WriteFile(name, []byte(text), 0o644))(t)
		after := fixed(t, root, "weavetab.json", true)
		if !json.Valid([]byte(after)) || strings.Contains(after, "é") != strings.Contains(text, "é") {
			t.Fatalf("%q became %q", text, after)
		}
		if again := must(fix.Prepare(root, linter(root), true))(t); len(again.Fixed) > 0 {
			t.Fatalf("a second fix gives:\n%s", again.Diff(""))
		}
	})
}

func TestFaultyFixesAreRefused(t *testing.T) {
	for insertion, want := range map[string]string{" ": "did not settle", "x": "would not be JSON"} {
		root, _ := plugin(t, "{}")
		_, err := fix.Prepare(root, func(buffers map[string]string) ([]finding.Finding, error) {
			file := &source.File{Path: "weavetab.json", Text: cmp.Or(buffers["weavetab.json"], "{}")}
			return []finding.Finding{{Fixes: []finding.Fix{{Safe: true, Edits: []finding.Edit{finding.NewEdit(file.Top(), insertion)}}}}}, nil
		}, false)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("inserting %q: %v", insertion, err)
		}
	}
}
