package permission_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Whatever the manifest says, the fix makes the host accept the definition, and asks for consent.
func TestGrantFixClearsItsFinding(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		permissions := rapid.SampledFrom([]string{
			`{}`, `null`, `[]`, `["cdp"]`, `{"tools": true}`, `{"hooks": {}}`,
			`{"tools": {"add": 1, "override": true, "remove": ["*"]}}`, `{"tools": {"override": []}, "commands": {"add": false}}`,
		}).Draw(r, "permissions")
		members := rapid.SampledFrom([]string{
			"tools: [echo]", "prompts: [echo]", "commands: [echo]", "hooks: { afterToolCall() {} }",
			`overrides: [{ name: "browser_pdf", handler }]`, `removeTools: ["browser_pdf"]`,
		}).Draw(r, "members")
		files := plugin(permissions, members, "^2.6.4")
		found := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "permission/missing")
		if len(found) != 1 {
			r.Fatalf("got:\n%s", linttest.Describe(found))
		}
		for _, fix := range found[0].Fixes {
			files["weavetab.json"] = applied(files["weavetab.json"], fix)
			if left := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "permission/missing"); fix.Safe || len(left) > 0 {
				r.Fatalf("safe is %t, and %s leaves:\n%s", fix.Safe, files["weavetab.json"], linttest.Describe(left))
			}
		}
	})
}

func TestCapabilityFixClearsItsFinding(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		grants := rapid.SampledFrom([]string{"", "cdp.emulation", "network.hosts=b.test", "network.domains=b.test", "fs.read=/b", "filesystem.write=/b", "desktop.apps=b"}).Draw(r, "grants")
		call := rapid.SampledFrom([]string{
			`session.Page.reload()`, `ctx.extension.injectCss(session, "")`, `fetch("https://a.test:81/x")`, "fetch(`https://${args.text}.a.test`)",
			`fs.readFileSync(os.homedir() + "/a/" + args.text)`, `fs.rmSync("a")`, `ctx.desktop.getApp("A")`, `ctx.storage.clear()`,
		}).Draw(r, "call")
		files := doing(grants, call)
		lacks := func() []finding.Finding {
			all := linttest.Lint(t, model.Weavetab, files, analyzers.Options{})
			return slices.Concat(linttest.Only(all, "permission/undeclared"), linttest.Only(all, "permission/denied"))
		}
		found := lacks()
		if len(found) != 1 || len(found[0].Fixes) != 1 || found[0].Fixes[0].Safe {
			r.Fatalf("want one finding with a fix that needs consent, got %+v", found)
		}
		files["weavetab.json"] = applied(linttest.Files(t, model.Weavetab, files)["weavetab.json"], found[0].Fixes[0])
		if left := lacks(); len(left) > 0 || strings.Contains(files["weavetab.json"], `"fs"`) && strings.Contains(files["weavetab.json"], `"filesystem"`) {
			r.Fatalf("%s leaves:\n%s", files["weavetab.json"], linttest.Describe(left))
		}
	})
}

func applied(text string, fix finding.Fix) string {
	file := &source.File{Text: text}
	var edits []source.Edit
	for _, edit := range fix.Edits {
		edits = append(edits, source.Edit{Span: file.Span(edit.Offset, edit.EndOffset), Text: edit.Text})
	}
	return file.Apply(edits)
}
