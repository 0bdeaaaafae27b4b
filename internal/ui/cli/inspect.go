package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

func (a *app) inspectCommand() *cobra.Command {
	request := worker.Request{Task: worker.Review}
	var out output[*report.Report]
	cmd := &cobra.Command{
		Use:   "inspect [flags] [PATH...]",
		Short: "Show what a package exposes and what it can do",
		Long: `Show the tools, prompts, resources and commands that a package's host would serve, with their
schemas as a client would get them. A review card comes first: grants against their use, hosts,
files, programs, environment variables, CDP methods, hooks and the cost in context. Each tool then has
its own. The output says so whenever something may be missing. Save the JSON to compare updates with it.

For a client's configuration or Weavetab's plugins folder, it lists the members and their total cost too.`,
		Example: `  weavetab-lint inspect ./my-plugin
  weavetab-lint inspect --format json --output approved.json server.tgz`,
		RunE: func(cmd *cobra.Command, paths []string) error {
			jobs, err := a.lintAll(cmd.Context(), paths, request)
			if err != nil {
				return err
			}
			outcome, err := a.merge(jobs)
			if err != nil {
				return err
			}
			return errors.Join(out.write(outcome), survey.Failed(outcome.Failures))
		},
	}
	addOptionFlags(cmd, &request.Options)
	out.addFlags(cmd, report.InventoryFormats)
	return cmd
}
