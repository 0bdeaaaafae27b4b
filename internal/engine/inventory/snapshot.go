package inventory

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Snapshot is the output of `inspect --format json`. Users keep these, so every one that was ever
// written must still open: add keys, count the revision up, and never change what a key means.
type Snapshot struct {
	Version int `json:"version"`
	// Revision says which keys its writer knew, so that one which is absent can be told from one which is empty.
	Revision int       `json:"revision"`
	Packages []Package `json:"packages"`
}

const (
	snapshotVersion = 1
	// snapshotRevision 1 added all that Package.Sparse lists.
	snapshotRevision = 1
	// MaxSnapshot is the size in bytes of the largest snapshot that is read.
	MaxSnapshot = 64 << 20
)

// NewSnapshot returns packages as they are saved.
func NewSnapshot(packages []Package) Snapshot {
	return Snapshot{snapshotVersion, snapshotRevision, packages}
}

// ReadSnapshot returns the packages in a snapshot: at least one. An error starts with the file's name and the place.
func ReadSnapshot(file *source.File) ([]Package, error) {
	text := strings.TrimPrefix(file.Text, source.BOM)
	fail := func(offset int64, format string, values ...any) error {
		at := file.Position(len(file.Text) - len(text) + min(max(int(offset), 0), len(text)))
		return fmt.Errorf("%s:%d:%d: %s", file.Path, at.Line, at.Column, fmt.Sprintf(format, values...))
	}
	const foreign = "this is not the output of `weavetab-lint inspect --format json`"
	var saved Snapshot
	err := json.Unmarshal([]byte(text), &saved)
	if malformed, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fail(malformed.Offset-1, "%s, so %s", malformed, foreign)
	}
	// A later version may give a key another type, so the version is looked at first.
	if saved.Version > snapshotVersion {
		return nil, fail(0, "this snapshot is of version %d, which only a newer weavetab-lint reads", saved.Version)
	}
	if mistyped, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fail(mistyped.Offset-1, "%q cannot be a JSON %s, so %s", mistyped.Field, mistyped.Value, foreign)
	}
	if err != nil || saved.Version != snapshotVersion || len(saved.Packages) == 0 {
		return nil, fail(0, "%s", foreign)
	}
	for i := range saved.Packages {
		p := &saved.Packages[i]
		if p.Tools == nil {
			return nil, fail(0, `package %d has no "tools", so %s`, i+1, foreign)
		}
		p.restore(saved.Revision)
	}
	return saved.Packages, nil
}

// restore makes what a saved package does not say unknown.
func (p *Package) restore(revision int) {
	p.Saved, p.Sparse = true, revision < 1
	if p.Sparse {
		p.AllListed = p.Complete
	}
	isUnreadable := func(schema json.RawMessage) bool {
		return schema != nil && manifest.ParseText(string(schema)) == nil
	}
	doubted := map[string]bool{} // a sparse package has only its gaps to tell
	for _, gap := range p.Gaps {
		doubted[gap] = p.Sparse
	}
	for _, section := range p.Sections() {
		for i := range *section.Items {
			item := &(*section.Items)[i]
			isDoubted := doubted[partlyUnknown(fmt.Sprintf("%s %q", section.Kind, item.Name))]
			item.DescriptionUnknown = item.DescriptionUnknown || isDoubted
			item.SchemaUnknown = item.SchemaUnknown || isDoubted || isUnreadable(item.InputSchema) || isUnreadable(item.OutputSchema)
		}
	}
}

func partlyUnknown(definition string) string {
	return "part of the description or the schema of " + definition + " could not be determined"
}
