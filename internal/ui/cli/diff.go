package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/diff"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

func (a *app) diffCommand() *cobra.Command {
	request := worker.Request{Task: worker.List}
	request.Options.NoConfig = true // a tarball has no say, so a folder must have none either
	var out output[*diff.Result]
	var workspace string
	var strict bool
	cmd := &cobra.Command{
		Use:   "diff [flags] OLD NEW",
		Short: "Show what changed between two releases",
		Long: `Compare the tools, prompts, resources, commands and permissions of two releases, each a folder or
an npm tarball. The status is 1 for a breaking change or a wider permission.`,
		Example: `  weavetab-lint diff my-plugin-1.2.0.tgz .
  weavetab-lint diff --workspace deploy/workspace.json old.tgz new.tgz`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, paths []string) error {
			var releases [2]*inventory.Package
			var failures [2]error
			var reading sync.WaitGroup
			for i, path := range paths {
				reading.Go(func() { releases[i], failures[i] = a.release(cmd.Context(), path, request) })
			}
			reading.Wait()
			pins, err := diff.FindPins(workspace, paths[0], paths[1])
			if err = errors.Join(failures[0], failures[1], err); err != nil {
				return err
			}
			result := diff.Compare(releases[0], releases[1], pins)
			if err := out.write(result); err != nil {
				return err
			}
			if result.Fails(strict) {
				return errFailed
			}
			if i := slices.IndexFunc(releases[:], isUnread); i >= 0 {
				return fmt.Errorf("nothing in %s could be analysed; lint it to see why", paths[i])
			}
			return nil
		},
	}
	out.addFlags(cmd, report.DiffFormats)
	addHostFlag(cmd, &request.Options)
	cmd.Flags().BoolVar(&strict, "strict", false, "fail too on a version bump that is too small, and on what could not be compared")
	cmd.Flags().StringVar(&workspace, "workspace", "", "check the pins of this Weave workspace `FILE`, not of the nearest workspace.json")
	return cmd
}

// release returns the package at a path. Of a tree of packages, that is the one at its top.
func (a *app) release(ctx context.Context, path string, request worker.Request) (*inventory.Package, error) {
	jobs, err := a.lintAll(ctx, []string{path}, request)
	if err != nil {
		return nil, err
	}
	top := jobs[0]
	if outside := func(j *survey.Job) bool { return !filepath.IsLocal(discover.Relative(top.Root, j.Root)) }; slices.ContainsFunc(jobs, outside) {
		return nil, fmt.Errorf("%s holds %d packages; name one of them", path, len(jobs))
	}
	if top.Err != nil {
		return nil, fmt.Errorf("%s: %w", path, top.Err)
	}
	top.Result.Inventory.Rebase(filepath.ToSlash(path))
	return &top.Result.Inventory, nil
}

func isUnread(p *inventory.Package) bool {
	return !p.AllListed && !slices.ContainsFunc(p.Sections(), func(section inventory.Section) bool { return len(*section.Items) > 0 })
}
