// Package fix applies the fixes that findings carry. It works them all out in memory first, linting
// again after each round, and only then replaces files.
package fix

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// maxRounds stops a fix that never removes its finding. Real packages need a round or two for each rule.
const maxRounds = 200

// ErrChanged is the reason for leaving alone a file that is no longer as it was linted.
var ErrChanged = errors.New("it has changed since it was linted")

// A Linter lints the package with buffers, by name, in place of the saved files.
type Linter func(buffers map[string]string) ([]finding.Finding, error)

// A Plan is the new text for the files of one package.
type Plan struct {
	Fixed []finding.Finding // in the order of fixing, each with only the fix that was taken

	root    string
	disk    *files.FS
	changes map[string]*change // by name from the root
}

// Prepare works out the fixes for the package in the folder root, and writes nothing. With consent it
// also takes those that are not safe.
func Prepare(root string, lint Linter, consent bool) (*Plan, error) {
	disk, err := files.OnDisk(root, nil)
	if err != nil {
		return nil, err
	}
	plan := &Plan{root: root, disk: disk, changes: map[string]*change{}}
	for range maxRounds {
		buffers := map[string]string{}
		for name, changed := range plan.changes {
			buffers[name] = string(changed.encoded())
		}
		findings, err := lint(buffers)
		if err != nil {
			return nil, err
		}
		next := choose(findings, consent)
		if len(next.fixed) == 0 {
			return plan, nil
		}
		for _, name := range slices.Sorted(maps.Keys(next.edits)) {
			if err := plan.apply(name, next.edits[name]); err != nil {
				return nil, fmt.Errorf("cannot fix %s: %w", name, err)
			}
		}
		plan.Fixed = append(plan.Fixed, next.fixed...)
	}
	return nil, fmt.Errorf("the fixes of %s did not settle in %d rounds", plan.Fixed[len(plan.Fixed)-1].Rule, maxRounds)
}

func (p *Plan) apply(name string, edits []finding.Edit) error {
	if p.changes[name] == nil {
		opened, err := open(p.root, p.disk, name)
		if err != nil {
			return err
		}
		p.changes[name] = opened
	}
	before := p.changes[name].fixed
	var located []source.Edit
	for _, edit := range edits {
		if edit.Digest != before.Digest() {
			return ErrChanged
		}
		located = append(located, source.Edit{Span: before.Span(edit.Offset, edit.EndOffset), Text: edit.Text})
	}
	after := &source.File{Path: name, Text: before.Apply(located)}
	if broken := manifest.Parse(after).Err; broken != nil && manifest.Parse(before).Err == nil {
		return fmt.Errorf("the result would not be JSON: %w", broken)
	}
	p.changes[name].fixed = after
	return nil
}

// Files lists the files that the plan changes.
func (p *Plan) Files() []string { return slices.Sorted(maps.Keys(p.changes)) }
