//go:build e2e && unix

package e2e

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func TestAWrongTargetIsRefusedBeforeAnyWork(t *testing.T) {
	trial := newTrial(t, linttest.Files(t, model.Weavetab, nil))
	trial.replace("weavetab.json", `"name"`, `"id": "weavetab-plugin-notes", "name"`)
	trial.link("leaves.json", "../outside/new.json")
	manifest, packageJSON := trial.read("weavetab.json"), trial.read("package.json")
	for reason, arguments := range map[string][]string{
		"not an earlier report": {"--fix", "--output", "package.json"},
		"out of the checkout":   {"--fix", "--sarif", "leaves.json"},
		"no such file":          {"--fix", "--output", "absent/report.txt"},
		"not a regular file":    {"inspect", "--output", "src"},
	} {
		command := trial.command(arguments...)
		output, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), reason) || strings.Count(string(output), "\n") != 1 {
			t.Errorf("%q: %v\n%s", arguments, command.ProcessState, output)
		}
	}
	if trial.read("weavetab.json") != manifest || trial.read("package.json") != packageJSON {
		t.Error("a file has changed")
	}
}

func TestABaselineHoldsNoControlCharacter(t *testing.T) {
	const folder = "a\x1b[31m\x7f\u009b\u202e##vso[x]"
	trial := newTrial(t, nil)
	trial.writeAll(folder, linttest.Files(t, model.Weavetab, ungranted))
	trial.run("--baseline", "baseline.json", "--update-baseline")
	if text := trial.read("baseline.json"); strings.ContainsAny(text, "\x1b\x7f\u009b\u202e") || strings.Contains(text, "##vso[") || !strings.Contains(text, `\u009b`) {
		t.Errorf("got %q", text)
	}
	trial.expect(trial.findings("--baseline", "baseline.json"), `^$`)
}
