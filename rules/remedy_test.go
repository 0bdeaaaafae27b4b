package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/fix"
	"github.com/weavetab-lint/weavetab-lint/rules"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// TestFixesClear takes each fix that a rule offers for its Bad example, alone, and lints again.
func TestFixesClear(t *testing.T) {
	for _, r := range rules.All() {
		t.Run(r.ID, func(t *testing.T) {
			t.Parallel()
			for _, found := range linttest.Only(linttest.Lint(t, r.Platforms, r.Bad, r.Options), r.ID) {
				for i := range found.Fixes {
					checkFixClears(t, r, found, i)
				}
			}
		})
	}
}

func checkFixClears(t *testing.T, r *rule.Rule, target finding.Finding, choice int) {
	t.Helper()
	root, isOffered := linttest.Write(t, linttest.Files(t, r.Platforms, r.Bad)), false
	var after []finding.Finding
	_, err := fix.Prepare(root, func(buffers map[string]string) ([]finding.Finding, error) {
		disk, err := files.OnDisk(root, buffers)
		if err != nil {
			return nil, err
		}
		result, err := lint.Package(disk, r.Options)
		after = slices.DeleteFunc(linttest.Only(result.Findings, r.ID), func(f finding.Finding) bool { return f.Message != target.Message })
		if err != nil || isOffered || len(after) == 0 {
			return nil, err
		}
		isOffered = true
		chosen := after[0]
		chosen.Fixes = chosen.Fixes[choice : choice+1]
		return []finding.Finding{chosen}, nil
	}, true)
	if err != nil || !isOffered || len(after) > 0 {
		t.Errorf("the fix %q leaves (error %v, offered %t):\n%s", target.Fixes[choice].Title, err, isOffered, linttest.Describe(after))
	}
}

// remedies follow a rule's help to the letter, where its Good example is a near miss of another kind, or
// shows only one of the ways that the help names. Each replaces text in the Bad example.
var remedies = []struct {
	id, help string // a part of the help
	edits    []string
}{
	{"drift/lost-on-export", "or none", []string{`tools: [tool("note_add")],`, ``}},
	{"manifest/missing-image", "https URL", []string{`"logo": "`, `"logo": "https://example.com/`}},
	{"name/client-alphabet", `"note_list"`, []string{"note.list", "note_list"}},
	{"name/client-length", "51 characters", []string{"note_list_every_note_that_was_written_about_the_open_page", strings.Repeat("n", 51)}},
	{"name/official-scope", `"weavetab-plugin-"`, []string{"@weavetab/plugin-", "weavetab-plugin-"}},
	{"package/local-dependency", "published version", []string{"file:../core", "^1.0.0"}},
	{"package/local-dependency", "bundleDependencies", []string{`"dependencies"`, `"bundleDependencies": ["notes-core"], "dependencies"`}},
	{"path/host-file", "saveConfig", []string{`setJSON("config.json", `, "saveConfig("}},
	{"permission/any-host", "hostname", []string{"await fetch(", `const url = (`, `.result.value)`, `.result.value); if (new URL(url).hostname === "board.example.com") await fetch(url)`}},
	{"permission/implicit-removal", "empty", []string{"  onLoad(", "  removeTools: [], onLoad("}},
	{"permission/too-broad", "only what the code reaches", []string{`"*"`, `"board.example.com"`}},
	{"policy/environment", `"AWS_PROFILE"`, []string{"NOTES_*", `NOTES_*", "AWS_PROFILE`}},
	{"policy/host", `"sync.example.net"`, []string{"*.example.com", `*.example.com", "sync.example.net`}},
	{"policy/not-followed", `"trusted"`, []string{`{ "allow"`, `{ "trusted": ["@acme/sync"], "allow"`}},
	{"policy/program", `"rsync"`, []string{`["git"]`, `["git", "rsync"]`}},
	{"policy/read", `"/srv/keys/sync.pem"`, []string{`["/srv/notes"]`, `["/srv/notes", "/srv/keys/sync.pem"]`}},
	{"policy/write", `"/srv/notes-old/lock"`, []string{`["/srv/notes"]`, `["/srv/notes", "/srv/notes-old/lock"]`}},
	{"runtime/burst-bypass", "remove browser_burst", []string{"onBeforeAction:", `removeTools: ["browser_burst"], onBeforeAction:`}},
	{"runtime/dynamic-override", "^2.6.4", []string{"^2.6.2", "^2.6.4"}},
	{"runtime/file-url", "fileURLToPath", []string{"export default", `import { fileURLToPath } from "node:url"; export default`, "new URL(", "fileURLToPath(new URL(", ".pathname", ")"}},
	{"runtime/hook-runs-twice", "^2.6.4", []string{"^2.6.2", "^2.6.4"}},
	{"runtime/host-config", "context of onLoad", []string{"export default {", "let settings; export default { onLoad(ctx) { settings = ctx.config; },", "config.marker", "settings.marker"}},
	{"runtime/ineffective-rewrite", "{ force: undefined }", []string{"return rest", "return { force: undefined }"}},
	{"runtime/main-module", "fileURLToPath(import.meta.url)", []string{
		"if (process.argv[1] === import.meta.filename)",
		`import { realpathSync } from "node:fs"; import { fileURLToPath } from "node:url"; if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url))`,
	}},
	{"runtime/no-session", "requiresSession: true", []string{"requiresSession: false", "requiresSession: true"}},
	{"runtime/request-context", "in a schema", []string{`"Counts the notes.", `, `"Counts the notes.", inputSchema: { tag: z.string() }`}},
	{"runtime/sdk-misuse", ".shape", []string{"z.string() })", "z.string() }).shape"}},
	{"runtime/stdout", "console.error", []string{"console.log", "console.error"}},
	{"runtime/storage-key", "store it with set", []string{"setWithExpiry", "set"}},
	{"runtime/top-level-await", "^2.6.4", []string{"^2.6.2", "^2.6.4"}},
	{"runtime/undeclared-argument", "declare it", []string{"text: {", "note: {"}},
	{"runtime/unflagged-failure", "throw", []string{`return { content: [{ type: "text", text: "Error: " + error.message }] }`, "throw error"}},
	{"runtime/unhandled-tool", "take it off the list", []string{`{ name: "note_count", description: "Counts the notes.", inputSchema },`, ""}},
	{"runtime/unused-argument", "remove it from the schema", []string{`, tag: { type: "string" }`, ""}},
	{"runtime/working-directory", "os.tmpdir()", []string{"mkdirSync(process.cwd()", `import os from "node:os"; mkdirSync(os.tmpdir()`}},
	{"runtime/wrong-hint", "readOnlyHint to false", []string{"readOnlyHint: true", "readOnlyHint: false"}},
	{"runtime/wrong-result", "{ text }", []string{"{ marker:", "{ text:"}},
	{"schema/description-cut", "within 2048", []string{`"word ".repeat(1200)`, `"word".repeat(512)`}},
	{"schema/invalid", `beside "properties"`, []string{", required: true } }", ` } }, required: ["title"]`}},
	{"schema/no-parameters", "plain z.object()", []string{".refine((range) => range.from <= range.to)", ""}},
	{"schema/not-json", "z.coerce.bigint()", []string{"z.date()", "z.coerce.bigint()"}},
	{"schema/parameter-name", "rename it", []string{`"ids[]"`, "ids"}},
	{"schema/prompt-argument", "z.enum()", []string{"z.number()", `z.enum(["1", "2"])`}},
	{"schema/root-combinator", "in one object", []string{`, oneOf: [{ required: ["id"] }, { required: ["title"] }]`, ""}},
	{"schema/too-many-tools", "at most 60", []string{"length: 70", "length: 60"}},
	{"security/code-injection", "parse the value", []string{"new Function(\"note\", `return ${filter}`)({})", "JSON.parse(filter)"}},
	{"security/elicited-secret", `mode: "url"`, []string{`requestedSchema: { type: "object", properties: { password: { type: "string" } } }`, `mode: "url", url: "https://notes.example/login", elicitationId: "a"`}},
	{"security/page-script-injection", "argument of a function", []string{"`document.querySelector('${selector}').innerText`", "(s) => document.querySelector(s).innerText, selector"}},
	{"version/invalid-range", `"^2.6.4"`, []string{"2.6.4 or later", "^2.6.4"}},
	{"version/misread-range", `"^2.5.0"`, []string{`"2.x"`, `"^2.5.0"`}},
	{"weave/handshake", "remove the option", []string{`, { legacy: "reject" }`, ""}},
	{"weave/idle-grant", "invoke:OPERATION", []string{"note_*", "note_echo"}},
	{"weave/wildcard-grant", "by name", []string{"tool:*", "tool:notes:invoke:note_echo"}},
	{"webmcp/autosubmit", "remove toolautosubmit", []string{" toolautosubmit", ""}},
	{"webmcp/endpoint", "https", []string{"http://", "https://"}},
	{"webmcp/form-control", "toolparamdescription", []string{`<input name="q"`, `<input name="q" toolparamdescription="Words from the title"`}},
	{"webmcp/ineffective-guard", "return false", []string{"true : null", "true : false"}},
	{"webmcp/not-read-only", "remove the hint", []string{"readOnlyHint: true", ""}},
	{"webmcp/unregistered", "registerTool", []string{"const listing = defineTool({", "import { registerTool as register } from \"@vampaz/webmcp-kit\";\nqueueMicrotask(() => register(listing));\nconst listing = defineTool({"}},
}

func TestHelpClears(t *testing.T) {
	for _, remedy := range remedies {
		t.Run(remedy.id, func(t *testing.T) {
			t.Parallel()
			r := rules.Find(remedy.id)
			before := linttest.Lint(t, r.Platforms, r.Bad, r.Options)
			if own := linttest.Only(before, r.ID); !slices.ContainsFunc(own, func(f finding.Finding) bool { return strings.Contains(f.Help, remedy.help) }) {
				t.Fatalf("the help no longer says %q: follow what it says now", remedy.help)
			}
			contents := linttest.Files(t, r.Platforms, r.Bad)
			for name, text := range contents {
				contents[name] = strings.NewReplacer(remedy.edits...).Replace(text)
			}
			result, err := lint.Package(files.InMemory(contents), r.Options)
			// An edit that breaks the example would silence the rule too.
			left := slices.DeleteFunc(result.Findings, func(f finding.Finding) bool { return f.Rule != r.ID && !strings.HasSuffix(f.Rule, "/syntax") })
			if err != nil || len(left) > 0 {
				t.Errorf("following %q leaves (error %v):\n%s", remedy.help, err, linttest.Describe(left))
			}
		})
	}
}
