package lint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/driver"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A run is one lint under way.
type run struct {
	pkg      *analyzers.Package
	driver   *driver.Driver
	failures []error
}

// begin returns false for a folder that shows no platform, or is closed to the user.
func begin(fsys *files.FS, options analyzers.Options) (*run, bool) {
	if _, err := fsys.Stat("package.json"); errors.Is(err, fs.ErrPermission) {
		return nil, false
	}
	pkg := &analyzers.Package{Files: fsys, Positions: source.NewSet(), Options: options, Config: &config.Config{}}
	pkg.Platforms, pkg.Document = identify(fsys, options)
	if pkg.Platforms == 0 && options.Document != "" {
		return nil, false
	}
	switch {
	case options.Policy != nil:
		pkg.Config, pkg.Options.NoConfig = options.Policy.Config(), true
	case !options.NoConfig && !pkg.Platforms.Has(model.NoPackage):
		pkg.Config = config.Load(fsys)
	}
	pkg.Options.Host = cmp.Or(options.Host, pkg.Config.Host())
	pkg.Options.Clients = slices.Concat(options.Clients, pkg.Config.Clients())
	if len(pkg.Config.Entries(fsys)) > 0 && !pkg.Platforms.Has(model.NoPackage) {
		pkg.Platforms |= model.MCP
	}
	l := newRun(pkg)
	// Only evaluation can tell a library, or a user of one, from a server.
	if detect.Server(fsys) == detect.Possible {
		if code := resultOf(l, analyzers.Code); code != nil && code.IsNoServer {
			pkg.Platforms &^= model.MCP
		}
	}
	return l, pkg.Platforms != 0
}

func newRun(pkg *analyzers.Package) *run {
	return &run{pkg: pkg, driver: driver.New(pkg.Positions.Tokens, analyzers.Input.Analyzer(), pkg)}
}

// resultOf returns the zero T if the analyzer broke.
func resultOf[T any](l *run, shared analyzers.Shared[T]) T {
	outcome := l.driver.Run(shared.Analyzer())
	l.note(outcome.Err)
	result, _ := outcome.Result.(T)
	return result
}

// note keeps a failure once, though everything that needs a broken analyzer repeats it.
func (l *run) note(err error) {
	if err != nil && !slices.Contains(l.failures, err) {
		l.failures = append(l.failures, err)
	}
}

func (l *run) err() error {
	if len(l.failures) == 0 {
		return nil
	}
	return fmt.Errorf("some checks did not run because of a bug in weavetab-lint: %s", secret.Mask(errors.Join(l.failures...).Error()))
}
