//go:build e2e && unix

package e2e

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

type step struct {
	ID, If, Run string
	Env         map[string]string

	defaults map[string]struct{ Default string }
}

func actionSteps() (map[string]step, error) {
	var action struct {
		Inputs map[string]struct{ Default string }
		Runs   struct{ Steps []step }
	}
	data, err := os.ReadFile(filepath.Join(checkout, "action.yml"))
	if err == nil {
		err = yaml.Unmarshal(data, &action)
	}
	steps := map[string]step{}
	for _, s := range action.Runs.Steps {
		s.defaults = action.Inputs
		steps[s.ID] = s
	}
	return steps, err
}

// command starts a step as a runner does.
func (s step) command(inputs map[string]string) *exec.Cmd {
	command := exec.CommandContext(context.Background(), "bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", s.Run)
	command.Env = append(os.Environ(), "GITHUB_ACTION_PATH="+checkout, "RUNNER_TEMP="+runnerTemp)
	for variable, expression := range s.Env {
		name := strings.TrimPrefix(strings.Trim(expression, "${} "), "inputs.")
		value, given := inputs[name]
		if !given {
			value = s.defaults[name].Default
		}
		command.Env = append(command.Env, variable+"="+value)
	}
	return command
}

type job struct {
	status                  int
	log, summary, sarifFile string
}

func lintStep(t *testing.T, workspace string, inputs map[string]string) job {
	t.Helper()
	steps, err := actionSteps()
	if err != nil {
		t.Fatal(err)
	}
	scratch, command := t.TempDir(), steps["lint"].command(inputs)
	command.Dir = workspace
	command.Env = append(command.Env, "GITHUB_STEP_SUMMARY="+scratch+"/summary", "GITHUB_OUTPUT="+scratch+"/outputs")
	log, _ := command.CombinedOutput()
	summary, _ := os.ReadFile(scratch + "/summary")
	outputs, _ := os.ReadFile(scratch + "/outputs")
	_, sarifFile, _ := strings.Cut(string(outputs), "sarif-file=")
	return job{command.ProcessState.ExitCode(), string(log), string(summary), strings.TrimSpace(sarifFile)}
}

func TestActionReportsAFailingLint(t *testing.T) {
	got := lintStep(t, plugin(t, ungranted), nil)
	if got.status != 1 || !strings.Contains(got.log, "::error file=src/index.ts,") || !strings.Contains(got.summary, "permission/missing") {
		t.Errorf("%+v", got)
	}
	var sarif struct {
		Runs []struct{ Results []struct{ RuleID string } }
	}
	data, err := os.ReadFile(got.sarifFile)
	if err != nil || json.Unmarshal(data, &sarif) != nil || len(sarif.Runs) != 1 || len(sarif.Runs[0].Results) == 0 {
		t.Errorf("no findings to upload: %v\n%s", err, data)
	}
	if steps, _ := actionSteps(); !strings.Contains(steps["upload"].If, "!cancelled()") {
		t.Error("the upload would be skipped after a failing lint")
	}
}

func TestActionInputs(t *testing.T) {
	workspace, odd := t.TempDir(), "-my plugin $(echo) *"
	if err := os.Rename(plugin(t, nil), filepath.Join(workspace, odd)); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct {
		inputs map[string]string
		status int
	}{
		"defaults":            {nil, 0},
		"a path stays a path": {map[string]string{"paths": odd + "\r\n\r\n", "strict": "true", "no-config": "true", "host": "2.6.4"}, 0},
		"publish":             {map[string]string{"publish": "true"}, 1},
		"a value stays whole": {map[string]string{"host": "2.6.4 --strict"}, 2},
		"diff with a policy":  {map[string]string{"diff-from": odd, "policy": "policy.json"}, 2},
		"a misspelt switch":   {map[string]string{"strict": "yes"}, 2},
	} {
		if got := lintStep(t, workspace, test.inputs); got.status != test.status || (got.sarifFile == "") != (test.status == 2) {
			t.Errorf("%s: %+v", name, got)
		}
	}
	steps, _ := actionSteps()
	for id, s := range steps {
		if strings.Contains(s.Run, "${{") {
			t.Errorf("step %q splices an expression into its script", id)
		}
	}
}

func TestActionVets(t *testing.T) {
	workspace, policy := plugin(t, nil), filepath.Join(t.TempDir(), "policy.json")
	if err := os.WriteFile(policy, []byte(`{"maxTokens": 1}`), 0o644); err != nil {
		t.Fatal(err)
	}
	if got := lintStep(t, workspace, map[string]string{"policy": policy}); got.status != 1 || !strings.Contains(got.log, "policy/") {
		t.Errorf("policy: %+v", got)
	}
	got := lintStep(t, workspace, map[string]string{"diff-from": plugin(t, nil), "strict": "true"})
	if got.status != 0 || !strings.Contains(got.log, "no changes") || got.sarifFile != "" {
		t.Errorf("diff: %+v", got)
	}
	wider := plugin(t, rule.Example{"weavetab.json": `{"permissions": {"network": {"domains": ["*"], "reason": "Syncs notes"}}}`})
	if got := lintStep(t, wider, map[string]string{"diff-from": workspace}); got.status != 1 || !strings.Contains(got.summary, "\n    wider permissions\n") {
		t.Errorf("diff of a wider release: %+v", got)
	}
	if version := (shell{}).run(t, 0, linter, "--version"); strings.Contains(version, "devel") {
		t.Errorf("the build has no version: %s", version)
	}
}

func TestActionKeysItsCacheByVersion(t *testing.T) {
	steps, err := actionSteps()
	if err != nil {
		t.Fatal(err)
	}
	outputs, command := filepath.Join(t.TempDir(), "outputs"), steps["source"].command(nil)
	command.Env = append(command.Env, "GITHUB_OUTPUT="+outputs)
	if log, err := command.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	words := strings.Fields(shell{}.run(t, 0, linter, "--version"))
	if got, _ := os.ReadFile(outputs); string(got) != "version="+words[len(words)-1]+"\nhas-go=true\n" {
		t.Errorf("the outputs are %q, and the build is %q", got, words)
	}
}

// TestAgentHook runs the recipe as the manual prints it.
func TestAgentHook(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(checkout, "docs", "ci.md"))
	if err != nil {
		t.Fatal(err)
	}
	var settings struct {
		Hooks struct {
			PostToolUse []struct{ Hooks []struct{ Command string } }
		}
	}
	_, recipe, _ := strings.Cut(string(page), "```json\n")
	if err := json.NewDecoder(strings.NewReader(recipe)).Decode(&settings); err != nil {
		t.Fatal(err)
	}
	standardErrorOf := func(project string, status int) string {
		env := []string{"CLAUDE_PROJECT_DIR=" + project, "PATH=" + filepath.Dir(linter)}
		return shell{t.TempDir(), env}.run(t, status, "/bin/sh", "-c", "exec >/dev/null; "+settings.Hooks.PostToolUse[0].Hooks[0].Command)
	}
	standardErrorOf(plugin(t, nil), 0)
	if got := standardErrorOf(plugin(t, ungranted), 2); !strings.Contains(got, "permission/missing") || !strings.Contains(got, "help: ") {
		t.Errorf("the agent is told:\n%s", got)
	}
}

func TestWorkflows(t *testing.T) {
	shell{dir: checkout}.run(t, 0, need(t, "actionlint"))
}
