package baseline

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Read returns the baseline in a file.
func Read(name string) (Baseline, error) {
	data, err := os.ReadFile(name)
	var accepted Baseline
	if err == nil {
		accepted, err = Decode(source.TextOf(data))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the baseline %s: %w", name, files.WithoutPath(err))
	}
	return accepted, nil
}

// conflict is what Git leaves where two branches disagree: ours, perhaps the base, and theirs.
var conflict = lazy.Regexp(`(?ms)^<{7}[^\n]*\n(.*?)(?:^\|{7}.*?)?^={7}\r?\n(.*?)^>{7}[^\n]*$`)

// Recover returns the entries of a file that is to be updated, which may be blank or have merge
// conflicts. It fails on a file that holds anything else, since that would be lost.
func Recover(data []byte) (Baseline, error) {
	text, both := source.TextOf(data), Baseline{}
	if strings.Trim(text, "{} \t\r\n") == "" {
		return both, nil
	}
	for _, side := range []string{"$1", "$2"} {
		resolved := conflict().ReplaceAllString(text, side)
		entries, err := Decode(resolved)
		if errors.Is(err, errVersion) {
			return nil, err
		}
		if err != nil || !hasOnlyEntries(resolved) {
			return nil, errors.New("it is not a baseline, and would be lost; name another file")
		}
		both.Add(entries)
	}
	return both, nil
}
