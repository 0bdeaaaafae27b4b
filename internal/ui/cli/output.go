package cli

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/fatih/color"
	"github.com/spf13/cobra"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/project/atomicfile"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
)

// An output is --format and --output, for a command whose outcome is a T.
type output[T any] struct {
	formats      map[string]report.Format[T]
	format, file string
}

func (o *output[T]) addFlags(cmd *cobra.Command, formats map[string]report.Format[T]) {
	o.formats = formats
	addFormatFlag(cmd, &o.format, slices.Sorted(maps.Keys(formats))...)
	cmd.Flags().StringVar(&o.file, "output", "", "write that format to `FILE`, and text to the terminal")
	cmd.PreRunE = checkTargets
}

// checkTargets comes before the work, so that a typo in a file's name costs no wait and --fix changes nothing.
// Whether an earlier report is of the right kind is known only once there is the new one.
func checkTargets(cmd *cobra.Command, _ []string) error {
	for _, flag := range []string{"output", "sarif"} {
		if name, _ := cmd.Flags().GetString(flag); name != "" { // not every command has both
			if err := reportFile(name, func(string) bool { return true }).Check(); err != nil {
				return cannotWrite(name, err)
			}
		}
	}
	return nil
}

// reportFile may replace an earlier report whose kind fits.
func reportFile(name string, fits func(kind string) bool) atomicfile.Output {
	return atomicfile.Output{Name: name, Checkout: discover.Checkout, MayReplace: func(old []byte) error {
		if kind := report.KindOf(old); kind == "" || !fits(kind) {
			return errors.New("it is not an earlier report of this kind, and would be lost; remove it, or name another file")
		}
		return nil
	}}
}

func addFormatFlag(cmd *cobra.Command, format *string, names ...string) {
	*format = "text"
	addChoice(cmd, "format", "output `FORMAT`: "+strings.Join(names, ", "),
		&choice{words: names, initial: *format, take: func(name string) { *format = name }})
}

func (o *output[T]) write(outcome T) error {
	onScreen := o.format
	if o.file != "" {
		onScreen = "text"
	}
	return errors.Join(save(o.file, o.formats[o.format], outcome), o.formats[onScreen](color.Output, outcome, colored()))
}

// save does nothing without a file's name.
func save[T any](name string, format report.Format[T], outcome T) error {
	if name == "" {
		return nil
	}
	var text bytes.Buffer
	if err := format(&text, outcome, false); err != nil {
		return err
	}
	file := reportFile(name, func(kind string) bool { return kind == report.KindOf(text.Bytes()) })
	return cannotWrite(name, file.Write(text.Bytes()))
}

// colored is true on a terminal, unless NO_COLOR is set.
func colored() bool { return !color.NoColor }

// cannotWrite returns nil for a nil error.
func cannotWrite(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", name, files.WithoutPath(err))
}

// appendJobSummary does nothing unless the format and the environment are GitHub's.
func appendJobSummary(format string, r *report.Report) error {
	name := os.Getenv("GITHUB_STEP_SUMMARY")
	if format != "github" || name == "" {
		return nil
	}
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return fmt.Errorf("cannot write the job summary: %w", err)
	}
	return errors.Join(report.JobSummary(file, r), file.Close())
}
