//go:build e2e && unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// faulty has faults in its JSON and in its code. The tool's name comes through an alias and a dependency.
func faulty(t *testing.T, platform model.Platform) *trial {
	changes := rule.Example{
		"tsconfig.json":                   `{"compilerOptions": {"paths": {"own/*": ["./src/own/*"]}}}`,
		"src/own/name.ts":                 "import { word } from \"words\";\nexport const name = `${word} echo!`;\n",
		"node_modules/words/index.js":     `exports.word = require("letters").join("");`,
		"node_modules/letters/index.js":   `module.exports = [..."note"];`,
		"node_modules/words/package.json": `{"name": "words"}`,
		"package.json":                    `{"dependencies": {"words": "1.0.0"}}`,
		"weavetab-lint.json":              `{"rules": {"name/invalidd": "off"}}`,
	}
	if platform == model.Weavetab {
		changes["weavetab.json"] = typo["weavetab.json"]
	}
	trial := newTrial(t, linttest.Files(t, platform, changes))
	trial.prepend(`import { name } from "own/name";`)
	trial.write("src/index.ts", strings.NewReplacer(`"note_echo"`, "name", `"list_notes"`, "name").Replace(trial.read("src/index.ts")))
	return trial
}

// verdict gives each finding with the text under it, which stays the same when positions are right.
func (t *trial) verdict() []string {
	var lines []string
	for _, f := range t.findings() {
		file := source.Decode(f.File, []byte(t.read(f.File)))
		start, end := file.Offset(source.Position{Line: f.Line, Column: f.Column}), file.Offset(source.Position{Line: f.EndLine, Column: f.EndColumn})
		lines = append(lines, fmt.Sprintf("%s[%s] %s: %s at %s", f.Severity, f.Rule, f.File, f.Message, strings.Join(strings.Fields(file.Text[start:end]), "")))
	}
	slices.Sort(lines)
	return lines
}

func (t *trial) expectVerdict(got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

// resaved changes each of the package's own files that has one of some extensions.
func resaved(extensions string, change func(string) string) func(*trial) {
	return func(t *trial) {
		for name := range strings.FieldsSeq("weavetab.json package.json workspace.json tsconfig.json weavetab-lint.json index.html README.md src/index.ts src/own/name.ts") {
			if _, err := os.Stat(filepath.Join(t.root, name)); err == nil && slices.Contains(strings.Fields(extensions), path.Ext(name)) {
				t.write(name, change(t.read(name)))
			}
		}
	}
}

func replacing(old, replacement string) func(string) string {
	return func(text string) string { return strings.ReplaceAll(text, old, replacement) }
}

func withBOM(text string) string {
	return strings.Replace(source.BOM+text, "#!/usr/bin/env node", "", 1)
}

func inUTF16(order unicode.Endianness) func(string) string {
	return func(text string) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text) // UTF-8 always converts
		return encoded
	}
}

func (t *trial) move(from, to string) { t.must(os.Rename(filepath.Join(t.root, from), t.vacate(to))) }

func (t *trial) relocate(to string) {
	t.move(".", to)
	t.root = filepath.Join(t.root, to)
}

func TestUntidyFormsChangeNoVerdict(t *testing.T) {
	const all = ".json .ts .html .md"
	forms := map[string]func(*trial){
		"CRLF":             resaved(all, replacing("\n", "\r\n")),
		"CR":               resaved(all, replacing("\n", "\r")),
		"mixed line ends":  resaved(all, replacing(",\n", ",\r\n")),
		"tabs":             resaved(all, replacing("  ", "\t")),
		"trailing blanks":  resaved(".json .ts", replacing(",\n", ", \t\n\n")),
		"no final newline": resaved(all, strings.TrimSpace),
		"BOM in code":      resaved(".ts .html .md", withBOM),
		"UTF-16 code":      resaved(".ts .html", inUTF16(unicode.LittleEndian)),
		"other scripts":    resaved(".ts", replacing("\n", "\n/* 語 😀 مرحبا e\u0301 */")),
		"line separators":  resaved(".ts", replacing("\n", "\n/* \u2028 */")),
		"Latin-1 comments": resaved(".ts", replacing("\n", "\n/* 5\xb0 \xe9 */")),
		"JSON on one line": resaved(".json", func(text string) string {
			var compact bytes.Buffer
			_ = json.Compact(&compact, []byte(text)) // the samples are valid
			return compact.String()
		}),
		"odd folder name":      func(t *trial) { t.relocate("../Mes données [1] #2 100% (é\u0301)/語") },
		"folder behind a link": func(t *trial) { t.move(".", "../real"); t.link(".", "../real") },
		"Windows separators":   func(t *trial) { t.replace("tsconfig.json", "./src/own/", `.\\src\\own\\`) },
		"tsconfig as tsc makes": func(t *trial) {
			t.write("tsconfig.json", source.BOM+"// a\r\n"+strings.Replace(t.read("tsconfig.json"), "]", ", /* b */ ]", 1))
		},
		"tsconfig extends": func(t *trial) {
			t.move("tsconfig.json", "base.json")
			t.write("tsconfig.json", `{"extends": ["@absent/config", "./base"]}`)
		},
		"pnpm": func(t *trial) {
			for _, name := range []string{"words", "letters"} {
				t.move("node_modules/"+name, "node_modules/.pnpm/"+name+"@1/node_modules/"+name)
			}
			t.link("node_modules/words", "node_modules/.pnpm/words@1/node_modules/words")
			t.link("node_modules/.pnpm/words@1/node_modules/letters", "node_modules/.pnpm/letters@1/node_modules/letters")
		},
		"hoisted in a workspace": func(t *trial) {
			t.relocate("../repo/packages/a")
			t.write("../../package.json", `{"workspaces": ["packages/*"]}`)
			t.move("node_modules", "../../node_modules")
		},
		"sibling in a workspace": func(t *trial) {
			t.relocate("../repo/a")
			t.write("../pnpm-workspace.yaml", "packages: ['*']")
			t.move("node_modules", "../node_modules")
			t.move("../node_modules/words", "../words")
			t.link("node_modules/words", "../words")
		},
	}
	each(t, platforms, func(t *testing.T, platform model.Platform) {
		want := faulty(t, platform).verdict()
		if all := strings.Join(want, "\n"); !strings.Contains(all, "note echo!") || !strings.Contains(all, ".json") {
			t.Fatalf("the clean form lacks a fault:\n%s", all)
		}
		each(t, forms, func(t *testing.T, change func(*trial)) {
			trial := faulty(t, platform)
			change(trial)
			trial.expectVerdict(trial.verdict(), want)
		})
	})
}

func TestUntidyJSON(t *testing.T) {
	type form struct {
		change func(string) string
		cause  string
	}
	forms := map[string]form{
		"BOM":            {withBOM, "byte order mark"},
		"UTF-16LE":       {inUTF16(unicode.LittleEndian), "UTF-16"},
		"UTF-16BE":       {inUTF16(unicode.BigEndian), "UTF-16"},
		"comments":       {replacing(",\n", ", // a\n"), "comment"},
		"trailing comma": {replacing("\n}", ",\n}"), "comma"},
	}
	t.Run("Weave accepts", func(t *testing.T) {
		want := faulty(t, model.Weave).verdict()
		each(t, forms, func(t *testing.T, f form) {
			trial := faulty(t, model.Weave)
			trial.write("workspace.json", f.change(trial.read("workspace.json")))
			trial.expectVerdict(trial.verdict(), want)
		})
	})
	for _, name := range []string{"weavetab.json", "package.json"} {
		t.Run("Weavetab refuses "+name, func(t *testing.T) {
			want := faulty(t, model.Weavetab).verdict()
			each(t, forms, func(t *testing.T, f form) {
				trial := faulty(t, model.Weavetab)
				trial.write(name, f.change(trial.read(name)))
				got := trial.verdict()
				i := slices.IndexFunc(got, func(line string) bool { return strings.HasPrefix(line, "error") && strings.Contains(line, f.cause) })
				if i < 0 {
					t.Fatalf("no error names the cause: %q", got)
				}
				trial.expectVerdict(slices.Delete(got, i, i+1), want)
				trial.run("--fix-unsafe")
				if !json.Valid([]byte(trial.read(name))) {
					t.Errorf("after a fix it is still no JSON: %q", trial.read(name))
				}
			})
		})
	}
}

func TestUntidyPackageJSONHidesNoPackage(t *testing.T) {
	each(t, platforms, func(t *testing.T, platform model.Platform) {
		trial := newTrial(t, linttest.Files(t, platform, nil))
		trial.write("package.json", "<<<<<<< HEAD\n"+trial.read("package.json"))
		trial.expect(trial.findings(), `package.json:1:1: error\[manifest/syntax`)
	})
}
