package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// maxPolicy is in bytes. Every worker parses the policy for every package.
const maxPolicy = 1 << 20

// A policyFile is --policy.
type policyFile struct {
	name    string
	isGiven bool
}

func (p *policyFile) addFlag(cmd *cobra.Command) {
	cmd.Flags().Func("policy", "judge every package by this `FILE`, in the format of "+config.FileName+", and not by its own settings", func(name string) error {
		if p.isGiven {
			return errors.New("there can be only one policy")
		}
		p.name, p.isGiven = name, true
		return nil
	})
}

// load refuses a policy with any mistake in it, since the packages would be judged by less than was meant.
// For the same reason an empty name, as from an unset variable, is an error.
func (p *policyFile) load(options *analyzers.Options) error {
	if !p.isGiven {
		return nil
	}
	file, err := readNamed(p.name, maxPolicy)
	if err != nil {
		return err
	}
	options.Policy = &config.Policy{Name: filepath.Base(p.name), Text: file.Text}
	const maxFaults = 20
	var errs []error
	for _, fault := range options.Policy.Config().Faults(rule.IDs) {
		if fault.Help != "" {
			fault.Message += "; " + fault.Help
		}
		at := file.Position(fault.Span.Start)
		errs = append(errs, fmt.Errorf("%s:%d:%d: %s", p.name, at.Line, at.Column, fault.Message))
	}
	return errors.Join(errs[:min(len(errs), maxFaults)]...)
}

// readNamed reads a file, or a pipe, that is named on the command line. The limit is in bytes.
func readNamed(name string, limit int64) (*source.File, error) {
	var data []byte
	file, err := os.Open(name)
	if err == nil {
		defer file.Close()
		data, err = io.ReadAll(io.LimitReader(file, limit+1))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %q: %w", name, files.WithoutPath(err))
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB", name, limit>>20)
	}
	return source.Decode(name, data), nil
}
