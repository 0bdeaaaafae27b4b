package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/project/atomicfile"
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

// load comes before the lint, so that a mistake in the flags costs no wait.
func (b *baselineFile) load(disregard bool) (err error) {
	switch {
	case b.update && b.name == "":
		return errors.New("--update-baseline needs --baseline FILE")
	case b.update && disregard:
		return errors.New("--update-baseline cannot be used with --no-config, which disregards the baseline")
	case b.update:
		_, err := b.earlier()
		return err
	case b.name == "" || disregard:
		return nil
	}
	if b.accepted, err = baseline.Read(b.name); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the baseline %s does not exist; add --update-baseline to create it", b.name)
	}
	return err
}

func (b *baselineFile) file() atomicfile.Output {
	return atomicfile.Output{Name: b.name, Checkout: discover.Checkout, MayReplace: func(old []byte) error {
		_, err := baseline.Recover(old)
		return err
	}}
}

// earlier returns the entries that an update starts from.
func (b *baselineFile) earlier() (baseline.Baseline, error) {
	target, err := b.file().Target()
	if err != nil {
		return nil, cannotWrite(b.name, err)
	}
	var data []byte
	if info, err := os.Stat(b.name); err == nil && info.Mode().IsRegular() {
		if data, err = os.ReadFile(target); err != nil {
			return nil, cannotWrite(b.name, err)
		}
	}
	entries, err := baseline.Recover(data)
	return entries, cannotWrite(b.name, err)
}

// apply takes the accepted findings out of a report on some paths, after it has recorded them if asked to.
func (b *baselineFile) apply(r *report.Report, paths []string) error {
	if b.accepted == nil && !b.update {
		return nil
	}
	folder, err := discover.Resolve(filepath.Dir(b.name))
	if err != nil {
		return cannotWrite(b.name, err)
	}
	here, err := discover.Resolve(".")
	if err != nil {
		return err
	}
	name := discover.Renamer(here, folder)
	// After a failure findings may be missing, and the baseline would lose them.
	if b.update && len(r.Failures) == 0 {
		if b.accepted, err = b.earlier(); err != nil {
			return err
		}
		covered := coverageOf(r, here, paths)
		b.accepted.Forget(func(file string) bool { return covered.includes(absolute(folder, file)) })
		b.accepted.Add(baseline.Of(r.Findings, name))
		if err := b.file().Write(b.accepted.Encode()); err != nil {
			return cannotWrite(b.name, err)
		}
	}
	fresh := b.accepted.New(r.Findings, name)
	r.KeepOnly(fresh)
	return nil
}

// A coverage is the files for which a run has the last word. All its names are absolute.
type coverage struct {
	linted   map[string]bool // the roots of packages
	cutShort map[string]bool // those of them that have findings which are not listed
	searched []string
}

func coverageOf(r *report.Report, here string, paths []string) coverage {
	c := coverage{linted: map[string]bool{}, cutShort: map[string]bool{}}
	for i := range r.Packages {
		c.linted[absolute(here, r.Packages[i].Path)] = true
	}
	for _, found := range r.Findings {
		if found.StandsForOthers {
			c.cutShort[discover.Owner(absolute(here, found.File), c.linted)] = true
		}
	}
	if len(paths) == 0 {
		c.searched = []string{here}
	}
	for _, path := range paths {
		if resolved, err := discover.Resolve(path); err == nil {
			c.searched = append(c.searched, resolved)
		}
	}
	// A library is checked as a part of the servers that use it, and is not listed itself.
	for _, folder := range c.searched {
		targets, _ := discover.Targets(folder) // the run has searched it too
		for _, target := range targets {
			c.linted[target[0]] = c.linted[target[0]] || len(c.cutShort) == 0
		}
	}
	return c
}

func (c coverage) includes(file string) bool {
	if owner := discover.Owner(file, c.linted); owner != "" {
		return !c.cutShort[owner]
	}
	// A package that was deleted can be in no run.
	_, err := os.Lstat(file)
	return errors.Is(err, fs.ErrNotExist) &&
		slices.ContainsFunc(c.searched, func(folder string) bool { return discover.Holds(folder, file) })
}

func absolute(folder, name string) string {
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(folder, name)
}
