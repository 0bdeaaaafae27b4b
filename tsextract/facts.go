package tsextract

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/trial"
)

// Root is the folder in which evaluated code finds itself. Paths that it builds start with this.
const Root = node.Root

// Follow works out what the handlers of code do, without running them. Enforced gives the schema that
// a definition's arguments have passed by then, or nil. Once isLate says so, it stops and keeps what it has.
func Follow(code *Code, isLate func() bool, enforced func(*Definition) *schema.Node) *behavior.Analysis {
	return flow.Analyse(code, isLate, enforced)
}

// Try calls the handlers of an MCP server in the sandbox, with samples of their arguments, and returns the calls that
// fail. It changes what Follow reads, and so comes after it.
func Try(code *Code, isLate func() bool) []FailedCall { return trial.Run(code, isLate) }

// CanTry reports whether Try calls a definition's handler.
func CanTry(code *Code, d *Definition) bool { return trial.CanTry(code, d) }

// IsOwn reports whether a place is in the author's code, and not in a dependency, installed or inlined.
func IsOwn(pkg *files.FS, at source.Span) bool { return bundle.IsOwn(pkg, at) }

// Inlined is how much of a file is libraries that a build has copied in.
type Inlined = bundle.Inlined

// InlinedIn measures the inlined libraries of one file.
func InlinedIn(pkg *files.FS, file *source.File) Inlined { return bundle.InlinedIn(pkg, file) }

// Installed returns the folder of the package that importer gets by that name.
func Installed(pkg *files.FS, name, importer string) (dir string, ok bool) {
	return bundle.Installed(pkg, name, importer)
}

// IsEvaluating reports whether this process is running linted code, for a watchdog to time it.
func IsEvaluating() bool { return sandbox.IsRunning() }
