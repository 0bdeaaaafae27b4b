package baseline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Read returns the baseline in a file.
func Read(name string) (Baseline, error) {
	text, err := readText(name)
	var accepted Baseline
	if err == nil {
		accepted, err = Decode(text)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the baseline %s: %w", name, files.WithoutPath(err))
	}
	return accepted, nil
}

// CheckReplaceable refuses a file that holds something else. A baseline that cannot be decoded, as
// after a merge conflict, may be replaced.
func CheckReplaceable(name string) error {
	text, err := readText(name)
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("cannot use the baseline %s: %w", name, files.WithoutPath(err))
	case strings.Trim(text, "{} \r\n") != "" && !strings.Contains(text, `"findings"`):
		return fmt.Errorf("%s is not a baseline, and would be lost; name another file", name)
	default:
		return nil
	}
}

func readText(name string) (string, error) {
	data, err := os.ReadFile(name)
	return strings.TrimPrefix(source.Decode(name, data).Text, source.BOM), err
}
