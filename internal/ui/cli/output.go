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
	return errors.Join(format(&text, outcome, false), writeFile(name, text.Bytes()))
}

// colored is true on a terminal, unless NO_COLOR is set.
func colored() bool { return !color.NoColor }

func writeFile(name string, data []byte) error {
	if err := os.WriteFile(name, data, 0o666); err != nil {
		return fmt.Errorf("cannot write %s: %w", name, files.WithoutPath(err))
	}
	return nil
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
