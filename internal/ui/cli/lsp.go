package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/ui/lsp"
)

func (a *app) lspCommand() *cobra.Command {
	config := lsp.Config{Lint: a.pool.Lint, Version: a.version}
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Run the language server on standard input and output",
		Long:  "Run the language server on standard input and output. An editor starts it; docs/editors.md has the set-up.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if cache, err := os.UserCacheDir(); err == nil {
				config.HelpDir = filepath.Join(cache, "weavetab-lint", "rules")
			}
			err := lsp.Serve(cmd.Context(), stdio{os.Stdin, os.Stdout}, config)
			if errors.Is(err, lsp.ErrNoShutdown) {
				return errFailed // the protocol asks for status 1
			}
			return err
		},
	}
	addOptionFlags(cmd, &config.Options)
	addClientFlag(cmd, &config.Options)
	cmd.Flags().StringVar(&config.Baseline, "baseline", "", "hide the findings recorded in the nearest `FILE` at or above each package")
	cmd.Flags().IntVar(&config.EditorPID, "clientProcessId", 0, "end when the process with this `ID` does")
	cmd.Flags().Bool("stdio", true, "has no effect; some editors pass it to every server")
	return cmd
}

type stdio struct {
	io.ReadCloser
	io.Writer
}
