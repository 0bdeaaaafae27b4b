package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func TestMain(m *testing.M) {
	worker.ServeIfChild()
	testscript.Main(m, map[string]func(){"weavetab-lint": main})
}

// TestScripts runs testdata/*.txtar, with these commands of our own:
//
//	plugin DIR             writes a clean plugin, keeping the files that are there
//	weave DIR              does the same for an MCP server with its Weave workspace
//	replace FILE OLD NEW   edits a file; \n in NEW is a line break
//	exits STATUS ARG...    runs weavetab-lint and checks its exit status
//	quoted FILE            checks that a Markdown file has the last output as a code block
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			repository, err := filepath.Abs("../..")
			env.Setenv("REPOSITORY", repository)
			return err
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"plugin":  writer(linttest.Files(t, model.Weavetab, nil)),
			"weave":   writer(linttest.Files(t, model.Weave, nil)),
			"replace": replace,
			"exits":   exits,
			"quoted": func(ts *testscript.TestScript, _ bool, args []string) {
				if !strings.Contains(ts.ReadFile(args[0]), "```\n"+ts.ReadFile("stdout")+"```\n") {
					ts.Fatalf("%s does not show this output", args[0])
				}
			},
		},
	})
}

func writer(files map[string]string) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		for name, text := range files {
			path := ts.MkAbs(filepath.Join(args[0], name))
			if _, err := os.Stat(path); err != nil {
				ts.Check(os.MkdirAll(filepath.Dir(path), 0o777))
				ts.Check(os.WriteFile(path, []byte(text), 0o666))
			}
		}
	}
}

func replace(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s does not hold %q", args[0], args[1])
	}
	text = strings.Replace(text, args[1], strings.ReplaceAll(args[2], `\n`, "\n"), 1)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	status, err := 0, ts.Exec("weavetab-lint", args[1:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("the exit status is %d", status)
	}
}
