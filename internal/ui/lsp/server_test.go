package lsp_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"github.com/weavetab-lint/weavetab-lint/internal/ui/cli"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const (
	index    = "src/index.ts"
	manifest = "weavetab.json"
)

var (
	ungranted    = rule.Example{manifest: `{"permissions": {"tools": {"add": false}}}`}
	staleVersion = rule.Example{manifest: `{"version": "0.9.0"}`}
)

func TestLifecycle(t *testing.T) {
	e := launch(t, t.TempDir())
	refused := func(method string, code jsonrpc2.Code) {
		t.Helper()
		if failure, ok := errors.AsType[*jsonrpc2.Error](e.call(method, object{}, nil)); !ok || failure.Code != code {
			t.Errorf("%s gives %v, want code %d", method, failure, code)
		}
	}
	refused("shutdown", jsonrpc2.ServerNotInitialized)
	must(t, e.call("initialize", object{"capabilities": object{}}, nil))
	refused("textDocument/rename", jsonrpc2.MethodNotFound)
	e.notify("$/setTrace", object{"value": "off"})
	e.notify("textDocument/didOpen", object{"textDocument": 7})
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:1", "text": "x"}})
	must(t, e.call("shutdown", nil, nil))
	refused("textDocument/codeAction", jsonrpc2.InvalidRequest)
	e.notify("exit", nil)
	must(t, e.process.Wait())
}

func TestExitWithoutShutdown(t *testing.T) {
	e := start(t, t.TempDir())
	e.notify("exit", nil)
	_ = e.process.Wait()
	if e.process.ProcessState.ExitCode() != 1 {
		t.Errorf("the status is %d, want 1", e.process.ProcessState.ExitCode())
	}
}

func TestUnsavedManifestChangesTheVerdictOnCode(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), nil), ".")
	granted := e.open(manifest)
	e.change(manifest, strings.Replace(granted, `"add": true`, `"add": false`, 1))
	found := e.expect(index, "permission/missing")[0]
	if found.Severity != 1 || !strings.Contains(found.Message, "\nhelp: ") || found.RelatedInformation[0].Location.URI != e.uri(manifest) {
		t.Errorf("got %+v", found)
	}
	if page, err := os.ReadFile(found.CodeDescription.Href.FsPath()); !strings.HasPrefix(string(page), "# permission/missing\n") {
		t.Errorf("the help page is %q, %v", page, err)
	}
	e.close(manifest)
	e.expect(index)
}

func TestABaselineAboveThePackageApplies(t *testing.T) {
	top := t.TempDir()
	dir := plugin(t, filepath.Join(top, "notes"), rule.Example{manifest: `{"version": "0.9.0"}`})
	e := start(t, top, ".")
	name := "notes/" + manifest
	e.expect(name, "version/mismatch")
	if status := cli.Run([]string{"--baseline", e.path(baselineName), "--update-baseline", dir}, "test"); status != 0 {
		t.Fatalf("recording the baseline ends with %d", status)
	}
	e.onDisk(baselineName, 1)
	e.expect(name)
	e.change(name, strings.Replace(e.open(name), "0.9.0", "0.8.0", 1))
	e.expect(name, "version/mismatch")
}

func TestColumnsCountUTF16Units(t *testing.T) {
	e := start(t, plugin(t, filepath.Join(t.TempDir(), "笔记 #1"), nil))
	e.open(index)
	found := e.edit(index, "// 𝒳\r\n/* 😀笔 */ export default { name: \"weavetab-plugin-notes\", version: \"0.1.0\", tools: [] };\r\n")
	if want := (extent{position{1, 67}, position{1, 74}}); len(found) != 1 || found[0].Range != want {
		t.Errorf("got %+v, want one at %v", found, want)
	}
}

func TestMarkdown(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), rule.Example{
		manifest:       `{"instructions": null}`,
		"package.json": `{"dependencies": {"@weavetab/sdk": "2.6.2"}}`,
		"AGENTS.md":    "Call note_echo to repeat a note to the user.\n",
	}))
	text := e.open("AGENTS.md")
	if found := codes(e.edit("AGENTS.md", strings.Replace(text, "note_echo", "note_eco", 1))); !slices.Contains(found, "name/unknown-reference") {
		t.Errorf("got %v", found)
	}
}

func TestQuickFixes(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), rule.Example{manifest: `{"version": "0.9.0", "permissions": {"tools": {"add": false}}}`}), ".")
	e.open(manifest)
	for _, step := range []struct {
		file, rule, title string
		preferred         bool
	}{
		{index, "permission/missing", "Grant tools.add", false},
		{manifest, "version/mismatch", "Set the version to 1.0.0", true},
	} {
		fix := e.action(step.file, e.expect(step.file, step.rule)[0].Range.Start.Line, step.title)
		if fix.IsPreferred != step.preferred {
			t.Errorf("%s: preferred is %t", step.title, fix.IsPreferred)
		}
		e.change(manifest, applied(e.texts[manifest], fix.editsOf(e.uri(manifest))))
		e.expect(step.file)
	}
}

func TestActionsAreForTheLatestText(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), staleVersion))
	text := e.open(manifest)
	line := e.expect(manifest, "version/mismatch")[0].Range.Start.Line
	e.change(manifest, "\n\n"+text)
	if edits := e.action(manifest, line+2, "Set the version").editsOf(e.uri(manifest)); edits[0].Range.Start.Line != line+2 {
		t.Errorf("got %+v", edits)
	}
}

func TestNoFixForAFileThatChangedUnnoticed(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), ungranted), ".")
	line := e.expect(index, "permission/missing")[0].Range.Start.Line
	save(t, e.path(manifest), "{}")
	if offered := e.actions(index, line); len(offered) != 1 || !strings.HasPrefix(offered[0].Title, "Suppress") {
		t.Errorf("got %+v", offered)
	}
}

func TestSuppressInCode(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), ungranted))
	text := e.open(index)
	suppression := e.action(index, e.expect(index, "permission/missing")[0].Range.Start.Line, "Suppress permission/missing")
	text = applied(text, suppression.editsOf(e.uri(index)))
	if found := codes(e.edit(index, text)); !slices.Equal(found, []string{"manifest/invalid-suppression", "permission/missing"}) {
		t.Errorf("without a reason: %v", found)
	}
	if found := e.edit(index, strings.Replace(text, "-- ", "-- granted by the installer", 1)); len(found) > 0 {
		t.Errorf("with a reason: %+v", found)
	}
}

func TestSuppressInJSON(t *testing.T) {
	const config = "weavetab-lint.json"
	e := start(t, plugin(t, t.TempDir(), rule.Example{manifest: `{"version": "0.9.0", "name": "notes"}`}), ".")
	found := e.expect(manifest, "name/mismatch", "version/mismatch")
	withReason := strings.NewReplacer(`"reason": ""`, `"reason": "on purpose"`).Replace

	changes := e.action(manifest, found[0].Range.Start.Line, "Suppress name/mismatch").Edit.DocumentChanges
	text := withReason(applied("", changes[1].Edits))
	if changes[0].Kind != "create" || changes[0].URI != e.uri(config) || !strings.Contains(text, `"pointer": "/name"`) {
		t.Fatalf("got %+v", changes)
	}
	save(t, e.path(config), text)
	e.onDisk(config, 1)
	e.expect(manifest, "version/mismatch")

	edits := e.action(manifest, found[1].Range.Start.Line, "Suppress version/mismatch").editsOf(e.uri(config))
	save(t, e.path(config), withReason(applied(text, edits)))
	e.onDisk(config, 2)
	e.expect(manifest)
}

func TestPackagesComeAndGo(t *testing.T) {
	dir := t.TempDir()
	plugin(t, filepath.Join(dir, "repo/a"), ungranted)
	plugin(t, filepath.Join(dir, "repo/b"), staleVersion)
	plugin(t, filepath.Join(dir, "other"), staleVersion)
	e := start(t, dir, "repo")
	e.expect("repo/a/"+index, "permission/missing")
	e.expect("repo/b/"+manifest, "version/mismatch")
	e.await(manifest, func(publication) bool { return e.watching })

	plugin(t, e.path("repo/a"), nil)
	e.onDisk("repo/a/"+manifest, 2)
	e.expect("repo/a/" + index)

	must(t, os.Rename(e.path("repo/b"), e.path("repo/c")))
	e.onDisk("repo/b", 3)
	e.onDisk("repo/c", 1)
	e.expect("repo/b/" + manifest)
	e.expect("repo/c/"+manifest, "version/mismatch")

	e.notify("workspace/didChangeWorkspaceFolders", object{"event": object{
		"added":   []object{{"uri": e.uri("other"), "name": "other"}},
		"removed": []object{{"uri": e.uri("repo"), "name": "repo"}},
	}})
	e.expect("other/"+manifest, "version/mismatch")
	e.expect("repo/c/" + manifest)
}

func TestPackageOutsideTheWorkspaceIsForgotten(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), staleVersion))
	e.open(index)
	e.expect(manifest, "version/mismatch")
	e.close(index)
	e.expect(manifest)
}

func TestWorkspaceBehindALink(t *testing.T) {
	dir := t.TempDir()
	if err := os.Symlink(plugin(t, filepath.Join(dir, "real"), nil), filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	e := start(t, filepath.Join(dir, "link"), ".")
	e.change(manifest, strings.Replace(e.open(manifest), `"add": true`, `"add": false`, 1))
	e.expect(index, "permission/missing")
}

func TestHalfTypedCode(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), nil))
	for _, name := range []string{index, manifest} {
		text := e.open(name)
		for end := 0; end < len(text); end += 13 {
			e.edit(name, text[:end])
		}
		if found := e.edit(name, text[:len(text)-4]); len(found) != 1 || !strings.HasSuffix(found[0].Code, "/syntax") {
			t.Errorf("%s cut short gives %+v", name, found)
		}
		if found := e.edit(name, text); len(found) > 0 {
			t.Errorf("%s whole again gives %+v", name, found)
		}
	}
}

func TestCodeThatNeverEndsOrKillsItsWorker(t *testing.T) {
	e := start(t, plugin(t, t.TempDir(), nil))
	text := e.open(index)
	for _, hostile := range []string{"for (;;) {}", `"x".repeat(2 ** 32);`} {
		e.change(index, hostile+"\n"+text)
		e.await(index, func(p publication) bool {
			both := codes(slices.Concat(p.Diagnostics, e.shown[e.uri(manifest)].Diagnostics))
			return slices.ContainsFunc(both, func(rule string) bool { return strings.HasPrefix(rule, "extract/") })
		})
		if found := e.edit(index, text); len(found) > 0 {
			t.Errorf("after %s: %+v", hostile, found)
		}
		e.await(manifest, func(p publication) bool { return len(p.Diagnostics) == 0 })
	}
}
