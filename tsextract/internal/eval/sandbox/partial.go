package sandbox

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// Most ways in which a run here differs from a real one end in the same thing: a value is missing. So undefined, null
// or a method that is not there is the code's own fault only if nothing could have supplied it.

type partiality struct {
	isPartial bool
	// harmless holds those of Settings that leave nothing missing.
	harmless map[int]bool
}

// MarkPartial records that a real run may go on to store something that this one does not.
func (r *Realm) MarkPartial() { r.isPartial = true }

// IsPartial reports whether any value that is missing here may be there on a real machine: the code uses a package that
// was not loaded, has kept a setting without a fallback, has called something unknown, or waits for a timer.
func (r *Realm) IsPartial() bool {
	for offset := range r.Settings {
		if !r.harmless[offset] && !r.Program.Examines(offset) {
			return true
		}
	}
	return r.isPartial || r.UsesAbsentPackage()
}

// inertPackages serve HTTP or read the environment, and change none of the package's own values.
var inertPackages = []string{"express", "cors", "body-parser", "dotenv"}

// UsesAbsentPackage reports whether the code has imported one, which may do anything with what it is given.
func (r *Realm) UsesAbsentPackage() bool {
	for specifier, module := range r.loaded {
		if r.IsUnknown(module) && !strings.HasPrefix(specifier, "node:") && r.AsUnknown(module).Module != "" && !slices.Contains(inertPackages, npm.PackageName(specifier)) {
			return true
		}
	}
	return len(r.extras) > 0
}

// inertPaths begin those of the unknown functions that set up a server, or make a formatter.
var inertPaths = []string{"node:http.createServer", "node:http.ServerResponse", "@modelcontextprotocol/", "Intl."}

func isInert(callee *Unknown) bool {
	return slices.Contains(inertPackages, npm.PackageName(callee.Module)) ||
		slices.ContainsFunc(inertPaths, func(prefix string) bool { return strings.HasPrefix(callee.Path, prefix) }) && !strings.Contains(callee.Path, ").format")
}

// NoteHarmless marks the setting that the running code is reading as one that leaves nothing missing.
func (r *Realm) NoteHarmless() {
	if r.harmless == nil {
		r.harmless = map[int]bool{}
	}
	r.harmless[r.here()] = true
}

// DependsOnSetting reports whether an expression, which may be nil, may have another value on a real machine.
func (r *Realm) DependsOnSetting(expression ast.Expression) bool {
	return expression != nil && !syntax.IsFunction(expression) && r.Influence().Reaches(expression)
}

// mayBeSupplied is DependsOnSetting, or else says that some function which has not run may assign to it.
func (r *Realm) mayBeSupplied(expression ast.Expression) bool {
	return r.DependsOnSetting(expression) || expression != nil && r.Program.Unsettled().Reaches(expression)
}
