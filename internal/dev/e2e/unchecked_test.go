//go:build e2e && unix

package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const allOff = `{"rules": {"*": "off"}}`

func (t *trial) writeAll(folder string, contents map[string]string) {
	for name, text := range contents {
		t.write(folder+"/"+name, text)
	}
}

func (t *trial) pack(name string, contents map[string]string) {
	var packed bytes.Buffer
	compressor := gzip.NewWriter(&packed)
	archive := tar.NewWriter(compressor)
	for file, text := range contents {
		t.must(archive.WriteHeader(&tar.Header{Name: "package/" + file, Mode: 0o644, Size: int64(len(text))}))
		_, err := archive.Write([]byte(text))
		t.must(err)
	}
	t.must(errors.Join(archive.Close(), compressor.Close()))
	t.write(name, packed.String())
}

type checkedPackage struct {
	Path, Name string
	Complete   bool
	Hidden     int
}

func (t *trial) packages(arguments ...string) []checkedPackage {
	var report struct{ Packages []checkedPackage }
	t.must(json.Unmarshal([]byte(t.run(append(arguments, "--format", "json")...)), &report))
	return report.Packages
}

func TestWhatIsHiddenIsCounted(t *testing.T) {
	trial := newTrial(t, nil)
	for _, folder := range []string{"baselined", "comment", "off"} {
		trial.writeAll(folder, linttest.Files(t, model.Weavetab, ungranted))
	}
	trial.writeAll("sound", linttest.Files(t, model.Weavetab, nil))
	trial.write("off/weavetab-lint.json", allOff)
	trial.replace("comment/src/index.ts", "ctx.mcp.registerTool", "//\u00a0weavetab-lint-ignore\u00a0permission/missing\u00a0-- granted later\nctx.mcp.registerTool")
	if output := trial.run("off"); !strings.Contains(output, "no findings") || !strings.Contains(output, "1 suppressed") {
		t.Error(output)
	}
	const name = "weavetab-plugin-notes"
	want := []checkedPackage{{"baselined", name, true, 1}, {"comment", name, true, 1}, {"off", name, true, 1}, {"sound", name, true, 0}}
	if got := trial.packages("--baseline", "baseline.json", "--update-baseline"); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
	trial.expect(trial.findings("comment"), `^$`)
}

func TestTheCodeThatWillRunIsJudged(t *testing.T) {
	const fault = `dist/index.js:.*error\[security/command-injection`
	contents := linttest.Files(t, model.Weavetab, nil)
	sound := contents["src/index.ts"]
	faulty := `import { execSync } from "node:child_process";` + strings.Replace(sound, "ctx.mcp.registerTool(", `ctx.mcp.registerTool({
name: "note_find", description: "Finds a note.", requiresSession: false, parameters: z.object({ word: z.string().describe("A word") }),
handler: ({ word }) => execSync("grep " + word).toString() }); ctx.mcp.registerTool(`, 1)
	contents["dist/index.js"] = faulty
	trial := newTrial(t, nil)
	trial.writeAll("folder", contents)
	contents["weavetab-lint.json"] = allOff
	trial.writeAll("node_modules/notes", contents)
	trial.pack("notes.tgz", contents)

	trial.expect(trial.findings("folder"), `^$`)
	trial.expect(trial.findings("--publish", "folder"), fault, "drift/stale-build")
	trial.expect(trial.findings("notes.tgz"), fault, "drift/stale-build")
	trial.expect(trial.findings("node_modules/notes"), fault)
	if output := trial.run("inspect", "node_modules/notes"); !strings.Contains(output, "note_find") {
		t.Error(output)
	}
	for name, platform := range map[string]model.Platform{"plugin": model.Weavetab, "server": model.MCP} {
		trial.writeAll("node_modules/unbuilt-"+name, linttest.Files(t, platform, nil))
		trial.expect(trial.findings("node_modules/unbuilt-"+name), `error\[.*dist/index.js`)
	}
	trial.link("node_modules/linked", "folder")
	trial.expect(trial.findings("node_modules/linked"), `^$`)

	// A fault that the source has too is reported there alone, and a comment there covers the build.
	trial.write("folder/src/index.ts", faulty)
	if found := linttest.Only(trial.findings("--publish", "folder"), "security/"); len(found) != 1 || found[0].File != "folder/src/index.ts" {
		t.Error(linttest.Describe(found))
	}
	trial.replace("folder/src/index.ts", "handler: ({ word })", "// weavetab-lint-ignore security/command-injection -- a trusted caller\nhandler: ({ word })")
	if found := linttest.Only(trial.findings("--publish", "folder"), "security/"); len(found) > 0 {
		t.Error(linttest.Describe(found))
	}
}

func TestInspectClaimsNothingOfUnreadCode(t *testing.T) {
	unread := newTrial(t, linttest.Files(t, model.MCP, rule.Example{"src/index.ts": `import "@modelcontextprotocol/sdk/server/mcp.js"; const = 1;`}))
	if output := unread.run("inspect"); strings.Contains(output, "none found") || !strings.Contains(output, "unknown       hosts") || !strings.Contains(output, "tools unknown") {
		t.Error(output)
	}
	if got := unread.packages(); len(got) != 1 || got[0].Complete {
		t.Errorf("got %v", got)
	}
	if output := newTrial(t, linttest.Files(t, model.MCP, nil)).run("inspect"); !strings.Contains(output, "none found    hosts") {
		t.Error(output)
	}
}

func TestUnreadablePackageIsNamedAndStopsNothing(t *testing.T) {
	deny := func(name string) func(*trial) {
		return func(t *trial) {
			t.dropRoot()
			path := filepath.Join(t.root, name)
			t.must(os.Chmod(path, 0))
			t.Cleanup(func() { t.must(os.Chmod(path, 0o755)) })
		}
	}
	enlarge := func(name string) func(*trial) {
		return func(t *trial) { t.must(os.Truncate(filepath.Join(t.root, name), files.MaxFileSize+1)) }
	}
	each(t, map[string]func(*trial){
		"folder":                 deny("bad"),
		"package.json":           deny("bad/package.json"),
		"entry":                  deny("bad/src/index.ts"),
		"huge package.json":      enlarge("bad/package.json"),
		"huge entry":             enlarge("bad/src/index.ts"),
		"package.json elsewhere": func(t *trial) { t.link("bad/package.json", "../outside/package.json") },
	}, func(t *testing.T, spoil func(*trial)) {
		trial := newTrial(t, nil)
		trial.writeAll("bad", linttest.Files(t, model.MCP, nil))
		trial.writeAll("other", linttest.Files(t, model.Weavetab, ungranted))
		spoil(trial)
		trial.expect(trial.findings(), `(?m)^bad/.*error\[`, `(?m)^other/.*permission/missing`)
		if got := trial.packages(); len(got) != 2 || got[0].Complete || !got[1].Complete {
			t.Errorf("got %v", got)
		}
	})
}
