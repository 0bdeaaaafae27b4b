package cli

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/diff"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

func (a *app) diffCommand() *cobra.Command {
	request := worker.Request{Task: worker.Review}
	request.Options.NoConfig = true // a tarball has no say, so a folder must have none either
	var out output[*diff.Result]
	var workspace string
	var strict bool
	cmd := &cobra.Command{
		Use:   "diff [flags] OLD NEW",
		Short: "Show what changed between two releases",
		Long: `Compare two releases: their definitions, permissions and install scripts, all that a model reads,
and what the code reaches. Each is a folder, an npm tarball, a saved tools/list result, or the saved
output of "inspect --format json". Two configurations of a client, or two plugins folders, are compared
member by member. The status is 1 for a breaking change, or for anything that is wider.`,
		Example: `  weavetab-lint diff my-plugin-1.2.0.tgz .
  weavetab-lint diff --strict approved.json node_modules/notes-server
  weavetab-lint diff --workspace deploy/workspace.json old.tgz new.tgz`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var sides [2][]inventory.Package
			var failures [2]error
			var reading sync.WaitGroup
			for i, path := range paths {
				reading.Go(func() { sides[i], failures[i] = a.side(cmd.Context(), path, request) })
			}
			reading.Wait()
			pins, err := diff.FindPins(workspace, paths[0], paths[1])
			if err = errors.Join(failures[0], failures[1], err); err != nil {
				return err
			}
			releases, err := pair(paths, sides)
			if err != nil {
				return err
			}
			var result *diff.Result
			if releases[0].Set != nil {
				result = diff.CompareSets(diff.Side{Package: releases[0], Packages: sides[0]}, diff.Side{Package: releases[1], Packages: sides[1]})
			} else {
				result = diff.Compare(releases[0], releases[1], pins)
			}
			if err := out.write(result); err != nil {
				return err
			}
			if i := slices.IndexFunc(releases[:], isUnread); i >= 0 {
				return fmt.Errorf("nothing in %s could be analysed; lint it to see why", paths[i])
			}
			if result.Fails(strict) {
				return errFailed
			}
			return nil
		},
	}
	out.addFlags(cmd, report.DiffFormats)
	addHostFlag(cmd, &request.Options)
	cmd.Flags().BoolVar(&strict, "strict", false, "fail too on new or reworded text for the model, a version bump that is too small, and what could not be compared")
	cmd.Flags().StringVar(&workspace, "workspace", "", "check the pins of this Weave workspace `FILE`, not of the nearest workspace.json")
	return cmd
}
