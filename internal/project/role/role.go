// Package role tells what a file is to its package, by its name and text alone: a script, a test, build
// output, or the code of an MCP server.
package role

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// ScriptExtensions are in order of preference: a stale x.js must not beat the x.ts beside it.
var ScriptExtensions = []string{".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs"}

var (
	outputFolders  = []string{"dist", "build", "out"}
	foreignFolders = []string{"node_modules", "coverage", "testdata", "fixtures", "__fixtures__", "__mocks__"}
	testFolders    = []string{"test", "tests", "__tests__", "e2e", "cypress"}
	exampleFolders = []string{"example", "examples"}
	routeFolders   = []string{
		"api", "pages/api", "src/pages", "app/routes", "src/routes", "routes", "server/api", "server/routes",
		"functions", "netlify/functions", "netlify/edge-functions", "supabase/functions",
	}
)

// IsScript reports whether a file is JavaScript or TypeScript.
func IsScript(name string) bool { return slices.Contains(ScriptExtensions, path.Ext(name)) }

// IsTypeScript reports whether a script has to be compiled.
func IsTypeScript(name string) bool { return IsScript(name) && strings.Contains(path.Ext(name), "ts") }

// IsDeclaration reports whether a script holds only types.
func IsDeclaration(name string) bool { return hasMark(name, ".d.") }

// IsOutputFolder reports whether builds usually write to a folder of that name.
func IsOutputFolder(base string) bool { return slices.Contains(outputFolders, base) }

// IsForeignFolder reports whether a folder of that name holds others' files, or ones that are wrong on purpose.
func IsForeignFolder(base string) bool { return slices.Contains(foreignFolders, base) }

// IsTestFolder reports whether a folder of that name holds tests.
func IsTestFolder(base string) bool { return slices.Contains(testFolders, base) }

// IsRoute reports whether a web framework or a hosting platform loads a script because of where it lies.
func IsRoute(name string) bool {
	base := path.Base(name)
	switch strings.TrimSuffix(base, path.Ext(base)) {
	case "+server", "hooks.server": // SvelteKit
		return true
	case "route": // Next.js
		return liesIn(name, []string{"app"})
	}
	return slices.ContainsFunc(routeFolders, func(dir string) bool { return strings.HasPrefix(name, dir+"/") })
}

// IsTest reports whether a file is a test or a story, whose tools no user gets.
func IsTest(name string) bool {
	return hasMark(name, ".test.", ".spec.", ".cy.", ".stories.") || liesIn(name, testFolders)
}

// UsesTestRunner tells a test, or a suite that tests share, whatever its name.
func UsesTestRunner(file *source.File) bool {
	return slices.ContainsFunc([]string{"vitest", "@playwright/test", "@jest/globals", "node:test"}, func(runner string) bool {
		return js.Of(file).ImportsAny(runner, func(imported js.Import) bool { return imported.Specifier == runner && imported.IsStatement() })
	})
}

// IsSample reports whether a file is a test or an example.
func IsSample(name string) bool { return IsTest(name) || IsExample(name) }

// IsProduct reports whether a script is part of what the package does, rather than a test, an example or
// the configuration of some tool.
func IsProduct(name string) bool {
	return IsScript(name) && !IsDeclaration(name) && !IsSample(name) && !hasMark(name, ".config.")
}

// IsExample reports whether a file only shows how the package is used.
func IsExample(name string) bool { return liesIn(name, exampleFolders) }

func hasMark(name string, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(path.Base(name), mark) })
}

func liesIn(name string, folders []string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(name), "/"), func(dir string) bool { return slices.Contains(folders, dir) })
}
