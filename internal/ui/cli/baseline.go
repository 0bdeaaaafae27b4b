package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/baseline"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

// A baselineFile is --baseline and --update-baseline.
type baselineFile struct {
	name     string
	update   bool
	accepted baseline.Baseline
}

func (b *baselineFile) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringVar(&b.name, "baseline", "", "report only findings that are not recorded in `FILE`")
	cmd.Flags().BoolVar(&b.update, "update-baseline", false, "first record the present findings in the --baseline file")
}

// load comes before the lint, so that a slip in the flags costs no wait.
func (b *baselineFile) load(disregard bool) (err error) {
	switch {
	case b.update && b.name == "":
		return errors.New("--update-baseline needs --baseline FILE")
	case b.update && disregard:
		return errors.New("--update-baseline cannot be used with --no-config, which disregards the baseline")
	case b.update:
		return baseline.CheckReplaceable(b.name)
	case b.name == "" || disregard:
		return nil
	}
	if b.accepted, err = baseline.Read(b.name); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the baseline %s does not exist; add --update-baseline to create it", b.name)
	}
	return err
}

func (b *baselineFile) apply(r *report.Report) error {
	if b.accepted == nil && !b.update {
		return nil
	}
	folder, err := discover.Resolve(filepath.Dir(b.name))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", b.name, files.WithoutPath(err))
	}
	here, err := discover.Resolve(".")
	if err != nil {
		return err
	}
	name := discover.Renamer(here, folder)
	// After a failure findings may be missing, and the baseline would lose them.
	if b.update && len(r.Failures) == 0 {
		b.accepted = baseline.Of(r.Findings, name)
		if err := writeFile(b.name, b.accepted.Encode()); err != nil {
			return err
		}
	}
	fresh := b.accepted.New(r.Findings, name)
	r.Findings, r.Baselined = fresh, len(r.Findings)-len(fresh)
	return nil
}
