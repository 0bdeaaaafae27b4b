//go:build e2e && unix

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// Absolute paths. The linter lies where the action's build step puts it below $RUNNER_TEMP.
var checkout, runnerTemp, linter string

func TestMain(m *testing.M) {
	if err := setUpAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func setUpAndRun(m *testing.M) (err error) {
	if checkout, err = filepath.Abs("../../.."); err != nil {
		return err
	}
	if runnerTemp, err = os.MkdirTemp("", "e2e"); err != nil {
		return err
	}
	defer os.RemoveAll(runnerTemp)
	linter = filepath.Join(runnerTemp, "weavetab-lint", "weavetab-lint")
	steps, err := actionSteps()
	if err != nil {
		return err
	}
	if output, err := steps["build"].command(nil).CombinedOutput(); err != nil {
		return fmt.Errorf("the action's build step: %w\n%s", err, output)
	}
	m.Run()
	return nil
}

func need(t *testing.T, program string) string {
	t.Helper()
	found, err := exec.LookPath(program)
	if err != nil {
		t.Skip(program + " is not installed")
	}
	return found
}

// A shell is a folder, and additions to the environment, to run programs in.
type shell struct {
	dir string
	env []string
}

// run returns all that a program prints, and fails the test unless it ends with the status.
func (s shell) run(t *testing.T, status int, program string, arguments ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, arguments...)
	command.Dir = s.dir
	command.Env = append(command.Environ(), "npm_config_update_notifier=false", "npm_config_audit=false", "npm_config_fund=false")
	command.Env = append(command.Env, s.env...)
	output, err := command.CombinedOutput()
	if command.ProcessState.ExitCode() != status {
		t.Fatalf("%s %q: want status %d, got %v\n%s", program, arguments, status, err, output)
	}
	return string(output)
}

// plugin writes the clean plugin with some changes.
func plugin(t *testing.T, changes rule.Example) string {
	t.Helper()
	return linttest.Write(t, linttest.Files(t, model.Weavetab, changes))
}

// ungranted is a fault that only evaluating the code can find.
var ungranted = rule.Example{"weavetab.json": `{"permissions": {"tools": null}}`}
