package fix_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/fix"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules"
)

// TestSafeFixesAreSafe holds the fixes of every rule to the definition in docs/fixes.md: on each rule's own
// example, and on packages that are drawn to tempt them.
func TestSafeFixesAreSafe(t *testing.T) {
	scratch := t.TempDir()
	for _, r := range rules.All() {
		found := linttest.Only(linttest.Lint(t, r.Platforms, r.Bad, r.Options), r.ID)
		if slices.ContainsFunc(found, func(f finding.Finding) bool { return len(f.Fixes) > 0 }) {
			t.Run(r.ID, func(t *testing.T) { checkSafe(t, scratch, linttest.Files(t, r.Platforms, r.Bad), r.Options) })
		}
	}
	seeded.Check(t, func(r *rapid.T) {
		contents := rapid.OneOf(temptingPlugin(t), temptingPlugin(t), temptingWorkspace(t)).Draw(r, "package")
		for _, name := range []string{"src/index.ts", "workspace.json"} {
			if encode := rapid.SampledFrom(savings).Draw(r, "saved as"); contents[name] != "" {
				contents[name] = encode(contents[name])
			}
		}
		checkSafe(r, scratch, contents, analyzers.Options{})
	})
}

var savings = []func(string) string{
	strings.Clone,
	func(text string) string { return source.BOM + strings.ReplaceAll(text, "\n", "\r\n") },
	func(text string) string { return inUTF16(text, unicode.LittleEndian) },
	func(text string) string { return inUTF16(text, unicode.BigEndian) },
}

func inUTF16(text string, order unicode.Endianness) string {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

var (
	word = regexp.MustCompile(`\pL+|\d+`)
	// prose is a comment, or a quoted text of several words.
	prose = regexp.MustCompile(`(?m)/\*.*?\*/|(?:^|\s)//.*|"(?:[^"\\\n]|\\.)*"`)
	// replaceable is all that a safe fix changes in a script.
	replaceable = regexp.MustCompile(`from "[^"]*"|\bversion: "\d+\.\d+\.\d+"|inputSchema: \{(?: type: "object", properties: \{\} )?\}`)
	// vocabulary is what a fix may write though the package nowhere has it.
	vocabulary = word.FindAllString("type object string number integer boolean array null properties required items enum default description "+
		"additionalProperties minimum maximum minLength maxLength true false instructions entry js index n 20 19 0", -1)
)

func checkSafe(t fataler, scratch string, before map[string]string, options analyzers.Options) {
	var known []string
	for _, saved := range before {
		known = append(known, word.FindAllString(decoded(saved), -1)...)
	}
	after, reencoded := afterFixing(t, scratch, before, options, false)
	for name, saved := range before {
		old, fixed := decoded(saved), decoded(after[name])
		fail := func(fault ...any) { t.Fatal(fmt.Sprintln(fault...), "in ", name, ":\n", old, "\nbecame\n", fixed) }
		kept := word.FindAllString(strings.ReplaceAll(fixed, `\n`, " "), -1)
		for _, text := range prose.FindAllString(strings.ReplaceAll(old, `\n`, " "), -1) {
			for _, written := range word.FindAllString(text, -1) {
				if strings.Contains(text, " ") && !slices.Contains(kept, written) {
					fail("lost the word", written)
				}
			}
		}
		for _, written := range kept {
			if !slices.Contains(known, written) && !slices.Contains(vocabulary, written) && suggest.Certain(written, known) == "" {
				fail("made up the word", written)
			}
		}
		switch {
		case path.Ext(name) == ".json" && !maps.Equal(switches(name, old), switches(name, fixed)):
			fail("switched something on or off")
		case strings.HasPrefix(name, "src/") && replaceable.ReplaceAllString(old, "") != replaceable.ReplaceAllString(fixed, ""):
			fail("changed the code or its data")
		case strings.Contains(old, "plugin.version") && old != fixed:
			fail("changed a value that other code reads")
		case !strings.Contains(before["weavetab.json"], "run the tests") && strings.Contains(fixed, "run the tests") && name == "weavetab.json":
			fail("published what is meant for contributors")
		case !reencoded && (saved[:2] != after[name][:2] || strings.Contains(old, "\r\n") && strings.Count(fixed, "\n") != strings.Count(fixed, "\r\n")):
			fail("changed the encoding or the line ends")
		}
	}
	// No consent makes a stand-in true.
	after, _ = afterFixing(t, scratch, before, options, true)
	for name, fixed := range after {
		for _, standIn := range []string{"undefined", "2026", "1767", "NaN"} {
			if strings.Contains(fixed, standIn) && !strings.Contains(before[name], standIn) {
				t.Fatal("wrote ", standIn, " into ", name, ":\n", fixed)
			}
		}
	}
}

func decoded(saved string) string { return source.Decode("", []byte(saved)).Text }

// switches returns the values, by path, that decide what a package may do.
func switches(name, text string) map[string]string {
	root, found := manifest.ParseText(text), map[string]string{}
	var add func(path string, value *jsontree.Value)
	add = func(path string, value *jsontree.Value) {
		if value != nil && value.Kind != jsontree.Object && !strings.HasSuffix(strings.ToLower(path), "/reason") {
			found[path] = value.JSON()
		}
		for _, member := range value.Entries() {
			add(path+"/"+member.Key, member.Value)
		}
	}
	for _, key := range map[string][]string{"weavetab.json": {"permissions", "defaultConfig"}, "workspace.json": {"agents", "tools"}}[name] {
		add(key, root.Get(key))
	}
	return found
}

// afterFixing also checks that the files keep their mode, and that fixing again changes nothing.
func afterFixing(t fataler, scratch string, before map[string]string, options analyzers.Options, consent bool) (after map[string]string, reencoded bool) {
	const mode = 0o640
	root := must(os.MkdirTemp(scratch, ""))(t)
	for name, text := range before {
		must(0, os.MkdirAll(filepath.Join(root, path.Dir(name)), 0o755))(t)
		must(0, os.WriteFile(filepath.Join(root, name), []byte(text), mode))(t)
	}
	saved := must(os.Stat(filepath.Join(root, slices.Collect(maps.Keys(before))[0])))(t).Mode()
	everyRule := func(buffers map[string]string) ([]finding.Finding, error) {
		result, err := lint.Package(must(files.OnDisk(root, buffers))(t), options)
		return result.Findings, err
	}
	plan := must(fix.Prepare(root, everyRule, consent))(t)
	must(0, plan.Write())(t)
	if again := must(fix.Prepare(root, everyRule, consent))(t); len(again.Fixed) > 0 {
		t.Fatal("a second fix gives:\n", again.Diff(""))
	}
	after = map[string]string{}
	for name := range before {
		after[name] = string(must(os.ReadFile(filepath.Join(root, name)))(t))
		if got := must(os.Stat(filepath.Join(root, name)))(t).Mode(); got != saved {
			t.Fatal(name, " has the mode ", got)
		}
	}
	return after, len(linttest.Only(plan.Fixed, "manifest/encoding")) > 0
}
