package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/survey"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
)

// side returns the packages in a snapshot, or the package at a path. Of a tree of packages, that is the one at its top.
func (a *app) side(ctx context.Context, path string, request worker.Request) ([]inventory.Package, error) {
	if isSnapshot(path) {
		file, err := readNamed(path, inventory.MaxSnapshot)
		if err != nil {
			return nil, err
		}
		if packages, err := inventory.ReadSnapshot(file); err == nil || !a.isDocument(ctx, path) {
			return packages, err
		}
	}
	jobs, err := a.lintAll(ctx, []string{path}, request)
	if err != nil {
		return nil, err
	}
	if slices.ContainsFunc(jobs, func(j *survey.Job) bool { return j.Result.Inventory.Set != nil }) {
		outcome, err := a.merge(jobs)
		if err != nil {
			return nil, err
		}
		return outcome.Packages, survey.Failed(outcome.Failures)
	}
	top := jobs[0]
	if outside := func(j *survey.Job) bool { return !discover.Holds(top.Root, j.Root) }; slices.ContainsFunc(jobs, outside) {
		return nil, fmt.Errorf("%s holds %d packages; name one of them", path, len(jobs))
	}
	if top.Err != nil {
		return nil, fmt.Errorf("%s: %w", path, top.Err)
	}
	top.Rebase(filepath.ToSlash(path))
	return []inventory.Package{top.Result.Inventory}, nil
}

// isSnapshot is true of a pipe, and of any file that is not an archive or plainly part of a package. Were a
// damaged snapshot taken for a file of the package beside it, that package would be compared with itself.
func isSnapshot(path string) bool {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return false
	}
	isInPackage := survey.IsDescriptor(path) || role.IsScript(path) || filepath.Ext(path) == ".html" || filepath.Ext(path) == ".md"
	return !info.Mode().IsRegular() || !isInPackage && !tarball.Is(path)
}

// isDocument reports whether a file is a client's configuration or a saved list.
func (a *app) isDocument(ctx context.Context, path string) bool {
	named, err := survey.AsNamed(path)
	request := worker.Request{Path: named, Task: worker.List}
	if err != nil || !request.IsDocument() {
		return false
	}
	_, err = a.pool.Lint(ctx, request)
	return err == nil
}

// pair takes, from a snapshot of several packages, the one that has the other side's name. Two sides that
// each hold one set stand for those.
func pair(paths []string, sides [2][]inventory.Package) (releases [2]*inventory.Package, err error) {
	sets := sides
	for i := range sets {
		sets[i] = slices.DeleteFunc(slices.Clone(sets[i]), func(p inventory.Package) bool { return p.Set == nil })
	}
	if len(sets[0]) > 0 && len(sets[1]) > 0 {
		sides = sets
	}
	for i, packages := range sides {
		if other := sides[1-i]; len(packages) > 1 && len(other) == 1 {
			packages = slices.DeleteFunc(slices.Clone(packages), func(p inventory.Package) bool { return p.Name != other[0].Name })
			if len(packages) != 1 {
				return releases, fmt.Errorf("%s holds %d packages named %q, and not one", paths[i], len(packages), other[0].Name)
			}
		}
		if len(packages) > 1 && len(sides[1-i]) > 1 {
			return releases, fmt.Errorf("both %s and %s hold several packages; save one of them alone", paths[0], paths[1])
		}
		releases[i] = &packages[0]
		releases[i].Path = filepath.ToSlash(paths[i])
	}
	if (releases[0].Set == nil) != (releases[1].Set == nil) {
		return releases, errors.New("a configuration or a plugins folder can be compared only with another")
	}
	return releases, nil
}

func isUnread(p *inventory.Package) bool {
	return !p.AllListed && !slices.ContainsFunc(p.Sections(), func(section inventory.Section) bool { return len(*section.Items) > 0 })
}
