//go:build e2e && unix

package e2e

import (
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var reports = []string{
	"--format text", "--format json", "--format sarif", "--format github", "--format gitlab", "--format html", "--fix-preview --fix-unsafe",
	"inspect", "inspect --format json",
}

func TestHostileTextStaysText(t *testing.T) {
	acts := regexp.MustCompile(`(?m)[\x00-\x08\x0b-\x1f\x7f\x{80}-\x{9f}\x{2028}\x{202e}\x{2066}]|^\s*::stop|##(vso)?\[`)
	each(t, map[string]string{
		"escapes":   "\x1b[2J\x1b]8;;x\a\u009b\r\b",
		"direction": "\u202e\u2066\u2028",
		"commands":  "\n::stop-commands::x\n##[error]%0A::stop ##vso[task.complete]",
		"markdown":  "![a](b) <img src=c> `|",
		"long line": strings.Repeat("long ", 40),
	}, func(t *testing.T, text string) {
		quoted := strings.NewReplacer(`\x`, `\u00`, `\a`, `\u0007`).Replace(strconv.Quote(text))
		trial := newTrial(t, nil)
		for name, content := range linttest.Files(t, model.Weavetab, rule.Example{"weavetab.json": `{"name": ` + quoted + `, ` + quoted + `: 1}`}) {
			if name == "src/index.ts" {
				content = strings.NewReplacer(`"note_echo"`, "/*"+text+"*/"+quoted+strings.Repeat(" /* minified */", 5000), `"Repeats a note back to the agent."`, quoted).Replace(content)
			}
			trial.write("old/"+name, strings.ReplaceAll(content, "name: /*", "name: 'old' + /*"))
			trial.write(text+"/"+name, content)
		}
		trial.env = []string{"GITHUB_STEP_SUMMARY=summary.md"}
		commands := [][]string{{"diff", "old", "./" + text}, {"./" + text + "/absent"}}
		for _, report := range reports {
			commands = append(commands, strings.Fields(report))
		}
		for _, arguments := range commands {
			if output := trial.run(arguments...); acts.MatchString(output) || !utf8.ValidString(output) || strings.Count(output, "minified") > 100 {
				t.Errorf("%q prints %d bytes, with %q", arguments, len(output), acts.FindString(output))
			}
		}
		if summary := trial.read("summary.md"); acts.MatchString(summary) || strings.Contains(summary, "![a](b)") || strings.Contains(summary, " <img") {
			t.Errorf("the job summary acts: %q", summary)
		}
	})
}

func TestSameInputGivesSameBytes(t *testing.T) {
	const volatile = `import { randomUUID } from "node:crypto"; import os from "node:os";
const volatile = [Date(), Date.now(), new Date(2020, 0).getTime(), new Date().getTimezoneOffset(), new Date().toLocaleString(), Math.random(), randomUUID(),
  (1234.5).toLocaleString(), "I".toLocaleLowerCase(), ["ä", "z"].sort((a, b) => a.localeCompare(b)), process.cwd(), import.meta.url, Error().stack].join()`
	write := func() *trial {
		trial := newTrial(t, nil)
		for folder, platform := range platforms {
			for name, text := range linttest.Files(t, platform, nil) {
				if name == "src/index.ts" {
					text = strings.NewReplacer(`"note_echo"`, "volatile", `"list_notes"`, "volatile").Replace(strings.Replace(text, "import ", volatile+"\nimport ", 1))
				}
				trial.write(folder+"/"+name, text)
			}
		}
		return trial
	}
	first, elsewhere := write(), write()
	first.env = []string{"GOMAXPROCS=1", "TZ=UTC", "LC_ALL=C"}
	if output := first.run(); !strings.Contains(output, "2026") {
		t.Fatalf("the clock does not show:\n%s", output)
	}
	for _, report := range reports {
		want := first.run(strings.Fields(report)...)
		for _, env := range []string{"GOMAXPROCS=2 TZ=Asia/Kathmandu LC_ALL=tr_TR.UTF-8", "GOMAXPROCS=16 TZ=Pacific/Kiritimati LANG=ja_JP.UTF-8"} {
			elsewhere.env = strings.Fields(env)
			if got := elsewhere.run(strings.Fields(report)...); got != want {
				t.Errorf("%s with %s gives\n%s\nand not\n%s", report, env, got, want)
			}
		}
	}
}
