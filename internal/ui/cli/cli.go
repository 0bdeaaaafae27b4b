// Package cli is the command line. Each sub-command has a file of its own.
package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

// The exit statuses.
const (
	passed = iota
	failed // findings at the failing level
	broken // wrong usage, nothing to lint, or an internal failure
)

// errFailed ends a command whose report has already said why.
var errFailed = errors.New("findings at the failing level")

// An app is what the commands share.
type app struct {
	version string
	pool    *worker.Pool
}

// Run executes a command line and returns its exit status. Version is empty unless the build set it.
func Run(args []string, version string) int {
	a := &app{version: cmp.Or(version, moduleVersion()), pool: worker.NewPool(worker.Parallelism())}
	defer a.pool.Close()
	root := a.lintCommand()
	root.AddCommand(
		a.inspectCommand(),
		a.diffCommand(),
		rulesCommand(),
		a.lspCommand(),
	)
	requireShell(root, args)
	root.Version = a.version
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	root.SetArgs(args)
	switch err := root.Execute(); {
	case err == nil:
		return passed
	case errors.Is(err, errFailed):
		return failed
	default:
		for line := range strings.Lines(err.Error()) {
			fmt.Fprintln(os.Stderr, "weavetab-lint: "+plain.Text(strings.TrimSuffix(line, "\n")))
		}
		return broken
	}
}

// requireShell makes "completion" fail without a shell that it knows. By default it prints its help and
// succeeds, and the help ends up in the user's completion file.
func requireShell(root *cobra.Command, args []string) {
	root.InitDefaultCompletionCmd(args...)
	if completion, _, err := root.Find([]string{"completion"}); err == nil && completion != root {
		completion.Args = cobra.ArbitraryArgs
		completion.RunE = func(*cobra.Command, []string) error {
			return errors.New("completion needs a shell: choose one of bash, fish, powershell, zsh")
		}
	}
}

func moduleVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "devel"
}
