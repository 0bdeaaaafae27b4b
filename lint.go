// Package lint embeds weavetab-lint in a Go program. [Lint] and [Inspect] return what the commands of
// those names print, and [Main] builds a linter with rules of your own.
//
// Linted code is untrusted, so each package is judged in a child process with limits on time and memory.
// The child is your program, started again with an empty environment. Under Lint and Inspect it gets as far as
// initialising this package, and never reaches your main.
package lint

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
)

func init() {
	if spawn.IsEmbeddedWorker() {
		worker.ServeIfChild()
	}
}

// Options are the choices that change what is found. The zero value is the command's defaults.
type Options struct {
	Host     string   // the one Weavetab version to judge by, as --host
	Clients  []string // more client profiles to judge schemas by, as --client
	Publish  bool     // judge what npm would pack
	NoConfig bool     // disregard the packages' own weavetab-lint.json and suppression comments
}

// Lint checks every package that the paths stand for: packages, files in them, trees of them or archives.
// File names in the report are relative to the working directory.
//
// Findings are no error. If some packages could not be judged, Lint returns the report with an error.
func Lint(ctx context.Context, options Options, paths ...string) (Report, error) {
	outcome, err := run(ctx, worker.Check, options, paths)
	return reportOf(outcome), err
}

// Inspect lists what each package offers to an agent and what its code can reach. It runs no rules.
// Paths and errors are as for [Lint].
func Inspect(ctx context.Context, options Options, paths ...string) ([]Inventory, error) {
	outcome, err := run(ctx, worker.Review, options, paths)
	return mapped(outcome.Packages, inventoryOf), err
}

func run(ctx context.Context, task worker.Task, options Options, paths []string) (survey.Outcome, error) {
	if err := options.validate(); err != nil {
		return survey.Outcome{}, err
	}
	here, err := discover.Resolve(".")
	if err != nil {
		return survey.Outcome{}, err
	}
	planned, err := survey.Plan(paths)
	if err != nil {
		return survey.Outcome{}, err
	}
	spawn.Embed()
	pool := worker.NewPool(worker.Parallelism())
	defer pool.Close()
	chosen := analyzers.Options{Host: options.Host, Clients: options.Clients, Publish: options.Publish, NoConfig: options.NoConfig}
	jobs, err := planned.Run(ctx, pool, worker.Request{Task: task, Options: chosen}, func() {})
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return survey.Outcome{}, err
	}
	outcome := survey.Merge(jobs, here)
	return outcome, survey.Failed(outcome.Failures)
}

func (o Options) validate() error {
	if o.Host != "" && host.Find(o.Host) == nil {
		return fmt.Errorf("there is no Weavetab version %q", o.Host)
	}
	for _, profile := range o.Clients {
		if !slices.Contains(client.Profiles(), profile) {
			return fmt.Errorf("there is no client profile %q", profile)
		}
	}
	return nil
}

func mapped[T, U any](items []T, convert func(T) U) []U {
	var converted []U
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
