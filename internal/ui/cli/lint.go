package cli

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

type lintFlags struct {
	request  worker.Request
	output   output[*report.Report]
	baseline baselineFile
	fixing   fixing
	sarif    string
	strict   bool
	policy   policyFile
	chosen   selection
}

func (a *app) lintCommand() *cobra.Command {
	var flags lintFlags
	cmd := &cobra.Command{
		Use:   "weavetab-lint [flags] [PATH...]",
		Short: "Check packages that give tools to AI agents",
		Long: `Check Weavetab plugins, MCP servers, WebMCP pages and Weave workspaces, from their source,
with no install and no build.

PATH is a package, a file inside one, a tree of packages, an npm tarball or an MCP bundle (.mcpb).
It may also be Weavetab's plugins folder or an MCP client's configuration file, for all that is
installed there, or a saved tools/list result. The default is the working directory.

The exit status is 0 if nothing is at the failing level, 1 if something is, and 2 for wrong
usage, nothing to lint or an internal failure.`,
		Example: `  weavetab-lint ./my-plugin
  weavetab-lint --strict --host 2.6.4 packages/
  weavetab-lint ~/.cursor/mcp.json ~/.weavetab/plugins
  weavetab-lint --fix
  weavetab-lint --publish
  weavetab-lint --format sarif --output results.sarif
  weavetab-lint --baseline lint-baseline.json --update-baseline
  weavetab-lint --policy policy.json --format html --output report.html vendor/`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, paths []string) error { return a.lint(cmd.Context(), paths, &flags) },
	}
	addOptionFlags(cmd, &flags.request.Options)
	addClientFlag(cmd, &flags.request.Options)
	flags.policy.addFlag(cmd)
	flags.output.addFlags(cmd, report.Formats)
	cmd.Flags().StringVar(&flags.sarif, "sarif", "", "also write SARIF to `FILE`, whatever the format")
	flags.baseline.addFlags(cmd)
	flags.fixing.addFlags(cmd)
	flags.chosen.addFlags(cmd)
	flags.fixing.chosen = &flags.chosen
	cmd.Flags().BoolVar(&flags.strict, "strict", false, "fail on warnings too")
	for _, unused := range []string{"format", "output", "sarif", "update-baseline"} {
		cmd.MarkFlagsMutuallyExclusive("fix-preview", unused)
	}
	return cmd
}

func (a *app) lint(ctx context.Context, paths []string, flags *lintFlags) error {
	if flags.strict && flags.chosen.quiet {
		return errors.New("--quiet leaves out the warnings that --strict fails on; give one of the two")
	}
	if err := flags.chosen.validate(); err != nil {
		return err
	}
	if err := flags.baseline.load(flags.request.Options.NoConfig); err != nil {
		return err
	}
	if err := flags.policy.load(&flags.request.Options); err != nil {
		return err
	}
	if flags.output.format == "html" {
		flags.request.Task = worker.Vet
	}
	jobs, err := a.lintAll(ctx, paths, flags.request)
	if err != nil {
		return err
	}
	if flags.fixing.preview {
		return flags.fixing.show(ctx, a.pool, jobs, flags.request)
	}
	if err := flags.fixing.apply(ctx, a.pool, jobs, flags.request); err != nil {
		return err
	}
	outcome, err := a.merge(jobs)
	if err != nil {
		return err
	}
	outcome.Strict, outcome.Policy = flags.strict, flags.request.Options.Policy
	if err := flags.baseline.apply(outcome, paths); err != nil {
		return err
	}
	outcome.Select(flags.chosen.keep(outcome.Findings))
	if err := errors.Join(flags.output.write(outcome), save(flags.sarif, report.SARIF, outcome), appendJobSummary(flags.output.format, outcome), survey.Failed(outcome.Failures)); err != nil {
		return err
	}
	if outcome.Fails() {
		return errFailed
	}
	return nil
}
