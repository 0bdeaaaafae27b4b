package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/fix"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

// fixing is what the user asked to be done with fixes.
type fixing struct {
	safe, unsafe, preview bool
	chosen                *selection
}

func (f *fixing) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.safe, "fix", false, "apply the safe fixes, then report what is left")
	cmd.Flags().BoolVar(&f.unsafe, "fix-unsafe", false, "like --fix, and also apply fixes that need consent, such as granting a permission")
	cmd.Flags().BoolVar(&f.preview, "fix-preview", false, "print the fixes as a diff and write nothing; exit 1 if there are any")
}

var errNotOwn = errors.New("only a package that is named can be fixed, and not a configuration, a saved list or what is installed")

func refusalToFix(j *survey.Job) error {
	switch {
	case tarball.Is(j.Root):
		return errors.New("a tarball cannot be fixed; fix the folder that it was packed from")
	case j.IsDocument() || j.IsForeign || j.Result.Inventory.Set != nil:
		return errNotOwn
	default:
		return nil
	}
}

// prepare plans the fixes of one job, and returns the result that the package will have after them.
func (f *fixing) prepare(ctx context.Context, pool *worker.Pool, j *survey.Job, request worker.Request) (*fix.Plan, lint.Result, error) {
	if err := refusalToFix(j); err != nil {
		return nil, j.Result, err
	}
	result, lintErr := j.Result, j.Err
	plan, err := fix.Prepare(j.Root, func(buffers map[string]string) ([]finding.Finding, error) {
		if len(buffers) > 0 {
			request.Buffers = buffers
			result, lintErr = pool.Lint(ctx, j.Aim(request))
		}
		return f.chosen.keep(result.Findings), lintErr
	}, f.unsafe)
	return plan, result, err
}

// apply fixes each package. One that cannot be fixed keeps its findings, and fails the run.
func (f *fixing) apply(ctx context.Context, pool *worker.Pool, jobs []*survey.Job, request worker.Request) error {
	if !f.safe && !f.unsafe {
		return nil
	}
	here, err := discover.Resolve(".")
	if err != nil {
		return err
	}
	if slices.ContainsFunc(jobs, func(j *survey.Job) bool { return j.IsDocument() || j.Result.Inventory.Set != nil }) {
		return errNotOwn
	}
	// An interruption waits for the write under way, which would otherwise leave its temporary files.
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	withheld := false
	var written []string
	for _, j := range jobs {
		// The package around this one may have fixed a file of it, such as a workspace that pins its server.
		if slices.ContainsFunc(written, func(name string) bool { return strings.HasPrefix(name, j.Root+string(filepath.Separator)) }) {
			j.Run(ctx, pool, request)
		}
		plan, result, err := f.prepare(ctx, pool, j, request)
		if ctx.Err() != nil {
			return errors.New("interrupted; each package is either fixed or untouched")
		}
		if err == nil {
			err = plan.Write()
		}
		j.Err = err
		if err != nil {
			continue
		}
		j.Result = result
		for _, name := range plan.Files() {
			written = append(written, filepath.Join(j.Root, name))
		}
		announce(plan.Fixed, folderOf(here, j))
		withheld = withheld || slices.ContainsFunc(f.chosen.keep(result.Findings), needsConsent)
	}
	if withheld && !f.unsafe {
		fmt.Fprintln(os.Stderr, "other fixes need consent; see them with --fix-preview --fix-unsafe")
	}
	return nil
}

func needsConsent(found finding.Finding) bool {
	return slices.ContainsFunc(found.Fixes, func(fix finding.Fix) bool { return !fix.Safe })
}

func folderOf(here string, j *survey.Job) string {
	return report.OnScreen(here, discover.Relative(here, j.Root))
}

// announce names the fixes that were made in a folder, and counts those that read alike.
func announce(fixed []finding.Finding, folder string) {
	var lines []string
	counts := map[string]int{}
	for _, found := range slices.CompactFunc(fixed, shareAFix) {
		taken := found.Fixes[0]
		line := fmt.Sprintf("fixed[%s]: %s: %s", found.Rule, path.Join(folder, taken.Edits[0].File), taken.Title)
		if counts[line] == 0 {
			lines = append(lines, line)
		}
		counts[line]++
	}
	for _, line := range lines {
		if count := counts[line]; count > 1 {
			line += fmt.Sprintf(" (%d times)", count)
		}
		fmt.Fprintln(os.Stderr, plain.Text(secret.Mask(line)))
	}
}

func shareAFix(a, b finding.Finding) bool { return slices.Equal(a.Fixes[0].Edits, b.Fixes[0].Edits) }

// show prints what apply would change. The diff is for reading: like any excerpt, it hides
// credentials and spells out control characters.
func (f *fixing) show(ctx context.Context, pool *worker.Pool, jobs []*survey.Job, request worker.Request) error {
	here, err := discover.Resolve(".")
	if err != nil {
		return err
	}
	var outcome error
	for _, j := range jobs {
		plan, _, err := f.prepare(ctx, pool, j, request)
		if err != nil {
			return fmt.Errorf("%s: %w", folderOf(here, j), err)
		}
		for line := range strings.Lines(plan.Diff(folderOf(here, j))) {
			fmt.Println(plain.Text(strings.ReplaceAll(strings.TrimRight(line, "\r\n"), "\t", "    ")))
			outcome = errFailed
		}
	}
	return outcome
}
