// Package analyzers computes the facts that rules share. Each is a go/analysis analyzer that runs at
// most once per lint, and only if something needs it. All reading of files happens here or below.
package analyzers

import (
	"errors"
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

// A Shared is an analyzer whose result has type T.
type Shared[T any] struct{ analyzer *analysis.Analyzer }

// A Need is any Shared, whatever its result type.
type Need interface{ Analyzer() *analysis.Analyzer }

// Analyzer returns the analyzer that computes s.
func (s Shared[T]) Analyzer() *analysis.Analyzer { return s.analyzer }

// Of returns the result to a pass that has declared the need for it.
func (s Shared[T]) Of(pass *analysis.Pass) T {
	result, ok := pass.ResultOf[s.analyzer]
	if !ok {
		panic(pass.Analyzer.Name + " uses " + s.analyzer.Name + " without declaring the need")
	}
	return result.(T)
}

// Requires lists the analyzers behind needs, with Input, which everything needs.
func Requires(needs ...Need) []*analysis.Analyzer {
	required := []*analysis.Analyzer{Input.analyzer}
	for _, need := range needs {
		required = append(required, need.Analyzer())
	}
	return required
}

// Share declares a shared result.
func Share[T any](name, doc string, compute func(*analysis.Pass) T, needs ...Need) Shared[T] {
	return Shared[T]{&analysis.Analyzer{
		Name:       name,
		Doc:        doc,
		Requires:   Requires(needs...),
		ResultType: reflect.TypeFor[T](),
		Run:        func(pass *analysis.Pass) (any, error) { return compute(pass), nil },
	}}
}

// Options are the choices that change what is found.
type Options struct {
	Host    string // the one Weavetab version to judge by; "" for all that the package admits
	Publish bool   // judge what npm would pack
	Tarball bool   // the files came out of a tarball, so all of them are packed; goes with Publish
	Bundle  bool   // the archive is an MCP bundle, which npm has no part in; goes with Tarball
	// NoConfig disregards weavetab-lint.json and suppression comments, for a package that is not ours.
	NoConfig bool
	// Policy takes the place of both, and implies NoConfig.
	Policy *config.Policy
	// Installed says that the files are those that will run, as in a tarball or below node_modules.
	Installed bool
	// Document is the path, with forward slashes, of the file to lint by itself. The files hold it alone.
	Document string
	// Members is what is known of each member of a configuration or of the plugins folder.
	Members []installed.Summary
	// Scripts are the files of the package that a client's configuration starts.
	Scripts []string
	// Clients are the opt-in client profiles to judge schemas by, from client.Profiles.
	Clients []string
	// Aborted is why an earlier lint of this package was cut short. When set, the code is left alone.
	Aborted string
	// Steps is for an earlier lint that was cut short later than that.
	Steps tsextract.Steps
}

// A Package is what one lint is about.
type Package struct {
	Files     *files.FS
	Positions *source.Set
	Platforms model.Platform
	Options   Options
	Config    *config.Config
	// Document is nil unless Options.Document is set.
	Document *Document
	// Build is set while the build is judged after the source, and is then what Code gives.
	Build *model.Code
}

// Input is the root of the analyzer graph. The driver supplies its result.
var Input = Shared[*Package]{&analysis.Analyzer{
	Name:       "input",
	Doc:        "the package being linted",
	ResultType: reflect.TypeFor[*Package](),
	Run:        func(*analysis.Pass) (any, error) { return nil, errors.New("the driver must supply the input") },
}}
