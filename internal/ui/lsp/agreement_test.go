package lsp_test

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

const (
	created = iota + 1
	changed
	deleted
)

const sharedFile = "shared/name.ts"

// sharedTexts are a tool's name as it should be, as the host refuses it, and as it does not parse.
var sharedTexts = []string{`export const name = "note_echo";`, `export const name = "browser_navigate";`, `export const name = ;`}

// monorepo has two plugins that import one file, and a third where only "workspaces" can lead.
func monorepo(t *testing.T) string {
	dir := t.TempDir()
	save(t, filepath.Join(dir, "package.json"), `{"private": true, "workspaces": ["x/*"]}`)
	save(t, filepath.Join(dir, sharedFile), sharedTexts[0])
	for _, name := range []string{"x/a", "x/b"} {
		entry := filepath.Join(plugin(t, filepath.Join(dir, name), staleVersion), index)
		text, err := os.ReadFile(entry)
		must(t, err)
		save(t, entry, "import { name } from \"../../../shared/name\";\n"+strings.Replace(string(text), `name: "note_echo"`, "name", 1))
	}
	plugin(t, filepath.Join(dir, "test/c"), ungranted)
	plugin(t, filepath.Join(dir, "node_modules/d"), ungranted)
	return dir
}

// onCommandLine returns the findings in the saved files, in the form of inEditor.
func (e *editor) onCommandLine() (found []string) {
	self, err := os.Executable()
	must(e.t, err)
	cmd := exec.Command(self, "--format", "json")
	cmd.Dir = e.dir
	written, err := cmd.Output()
	var report struct {
		Findings []struct {
			File, Rule, Message string
			Line, Column        int
		}
	}
	if json.Unmarshal(written, &report) != nil {
		e.t.Fatalf("the command line gives %q, %v", written, err)
	}
	for _, f := range report.Findings {
		found = append(found, fmt.Sprintf("%s:%d:%d %s %s", e.path(f.File), f.Line, f.Column, f.Rule, f.Message))
	}
	slices.Sort(found)
	return found
}

func (e *editor) inEditor() (found []string) {
	e.mu.Lock()
	defer e.mu.Unlock()
	for address, published := range e.shown {
		for _, d := range published.Diagnostics {
			message, _, _ := strings.Cut(d.Message, "\nhelp: ")
			found = append(found, fmt.Sprintf("%s:%d:%d %s %s", address.FsPath(), d.Range.Start.Line+1, d.Range.Start.Character+1, d.Code, message))
		}
	}
	slices.Sort(found)
	return found
}

// comeToShow waits until the editor shows exactly these findings.
func (e *editor) comeToShow(want []string, after any) {
	e.t.Helper()
	for deadline := time.After(patience); !slices.Equal(e.inEditor(), want); {
		select {
		case <-e.news:
		case <-deadline:
			e.t.Fatalf("after %v, the editor shows\n%s\nand the command line\n%s", after, strings.Join(e.inEditor(), "\n"), strings.Join(want, "\n"))
		}
	}
}

// write saves a file from outside the editor.
func (e *editor) write(name, text string) {
	event := changed
	if !e.exists(name) {
		event = created
	}
	save(e.t, e.path(name), text)
	e.onDisk(name, event)
}

func (e *editor) exists(name string) bool {
	_, err := os.Stat(e.path(name))
	return err == nil
}

// swap renames whichever of two names exists to the other. As in editors, a folder gives no events for its files.
func (e *editor) swap(from, to string) {
	if e.exists(to) {
		from, to = to, from
	}
	if e.exists(from) && !e.exists(to) {
		must(e.t, os.Rename(e.path(from), e.path(to)))
		e.onDisk(from, deleted)
		e.onDisk(to, created)
	}
}

func TestEditorAgreesWithTheCommandLine(t *testing.T) {
	e := start(t, monorepo(t), ".")
	random := seeded.Random(t)
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	inPlugin := func(name string) string {
		if e.exists("x") {
			return "x/a/" + name
		}
		return "y/a/" + name
	}
	removed := map[string]string{}
	soundManifest := linttest.Files(t, model.Weavetab, nil)[manifest]
	steps := []struct {
		name string
		do   func()
	}{
		{"edit the shared file", func() { e.write(sharedFile, pick(sharedTexts...)) }},
		{"rename the shared file", func() { e.swap(sharedFile, "shared/moved.ts") }},
		{"rename the parent folder", func() { e.swap("x", "y") }},
		{"rename a package", func() { e.swap(inPlugin("../b"), inPlugin("../z")) }},
		{"change workspaces", func() {
			e.write("package.json", `{"private": true, "workspaces": [`+pick(`"x/*", "y/*"`, `"x/*", "test/*"`, `"test/*"`)+`]}`)
		}},
		{"configure", func() {
			e.write(inPlugin("weavetab-lint.json"), `{"rules": {"version/mismatch": "`+pick("off", "warning")+`"}}`)
		}},
		{"visit a dependency", func() {
			e.open("node_modules/d/" + index)
			e.await("node_modules/d/"+index, func(p publication) bool { return p.Version == e.version })
			e.close("node_modules/d/" + index)
		}},
		{"edit, then save or discard", func() {
			name, text := sharedFile, pick(sharedTexts...)
			if random.IntN(2) == 0 {
				name, text = inPlugin(manifest), pick(`{"name": "weavetab-plugin-other"}`, `{"name": `, soundManifest)
			}
			if !e.exists(name) {
				return
			}
			e.open(name)
			e.change(name, text)
			if random.IntN(2) == 0 {
				e.write(name, text)
			}
			e.close(name)
		}},
		{"add or delete a package", func() {
			name := pick(inPlugin("../new"), inPlugin("nested"), "test/new")
			if e.exists(name) {
				must(t, os.RemoveAll(e.path(name)))
				e.onDisk(name, deleted)
				return
			}
			plugin(t, e.path(name), ungranted)
			e.onDisk(name, created)
		}},
		{"add or rename a folder of the shared file's name", func() {
			if !e.exists("shared/other") {
				e.write("shared/name/index.ts", pick(sharedTexts...))
			}
			e.swap("shared/name", "shared/other")
		}},
		{"delete or restore a file", func() {
			name := pick(index, manifest, "package.json", "README.md")
			text, err := os.ReadFile(e.path(inPlugin(name)))
			if err != nil {
				e.write(inPlugin(name), removed[name])
				return
			}
			removed[name] = string(text)
			must(t, os.Remove(e.path(inPlugin(name))))
			e.onDisk(inPlugin(name), deleted)
		}},
	}
	var history []string
	rounds := 2
	if seeded.Long {
		rounds = 10
	}
	for range rounds {
		for _, i := range random.Perm(len(steps)) {
			steps[i].do()
			history = append(history, steps[i].name)
			if random.IntN(4) > 0 { // or the next change meets a lint under way
				e.comeToShow(e.onCommandLine(), history)
			}
		}
	}
	e.comeToShow(e.onCommandLine(), history)
}

// An editor that watches no files tells of a saved file, and not of the folders that were made for it.
func TestFileInANewFolder(t *testing.T) {
	e := start(t, monorepo(t), ".")
	before := e.onCommandLine()
	e.comeToShow(before, "the start")
	e.write("site/pages/index.html", `<script>navigator.modelContext.registerTool({name: "a b", description: "Adds", execute() {}})</script>`)
	after := e.onCommandLine()
	if slices.Equal(before, after) {
		t.Fatalf("the page changes nothing: %q", before)
	}
	e.comeToShow(after, "a new page")
}

func TestUnsavedTextOfASibling(t *testing.T) {
	e := start(t, monorepo(t), ".")
	sound := e.onCommandLine()
	save(t, e.path(sharedFile), sharedTexts[1])
	broken := e.onCommandLine()
	if slices.Equal(sound, broken) {
		t.Fatalf("the edit changes nothing: %q", sound)
	}
	e.write(sharedFile, sharedTexts[0])
	e.open(sharedFile)
	e.change(sharedFile, sharedTexts[1])
	e.comeToShow(broken, "an edit")
	e.change(sharedFile, sharedTexts[0])
	e.comeToShow(sound, "its undoing")
}
