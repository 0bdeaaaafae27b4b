package explore

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
)

var (
	undefinedName = lazy.Regexp(`ReferenceError: ([\w$]+) is not defined`)
	// constantStyle is how the manuals of bundlers spell the constants that they define.
	constantStyle = lazy.Regexp(`^__[A-Z][A-Z0-9_]*__$`)
)

// pageGlobals are those by which a module turns out to run in a browser.
var pageGlobals = []string{"document", "window", "self", "location", "localStorage"}

// giveConstant defines a global that the run died without, if the code has it where it really runs.
func (l *launcher) giveConstant() bool {
	failure := l.last.Failure
	match := undefinedName().FindStringSubmatch(failure.Message + l.last.Complaint())
	if match == nil || !failure.Span.IsValid() {
		return false
	}
	name, launch := match[1], l.last.Launch
	if slices.Contains(launch.Constants, name) || !l.isOfRuntime(name, failure.Span.File) && !l.isOfBuild(name, failure.Span.File) {
		return false
	}
	launch.Constants = append(slices.Clip(launch.Constants), name)
	if slices.Contains(pageGlobals, name) { // a page has them all
		launch.Constants = append(launch.Constants, pageGlobals...)
	}
	l.try(l.last.Program, launch, true)
	return true
}

// isOfRuntime reports whether a global exists under Bun, Deno or a browser, or once TypeScript has become CommonJS.
func (t *Target) isOfRuntime(name string, user *source.File) bool {
	if name == "module" && role.IsTypeScript(user.Path) {
		file, err := t.Bundle.Files.Read("package.json")
		return err != nil || manifest.Parse(file).Get("type").Str() != "module" || js.Of(user).Has("require", ".", "main")
	}
	return t.Host.Command && slices.Contains(node.Runtimes, name) || t.Host.MayBePage && slices.Contains(pageGlobals, name)
}

// isOfBuild reports whether a build that is still to come may define a constant.
func (t *Target) isOfBuild(name string, user *source.File) bool {
	return t.MayDefine && !t.Bundle.Layout.IsOutput(user.Path) && (constantStyle().MatchString(name) || t.isAmbient(name, user))
}

// isAmbient reports whether a variable is declared for the compiler alone: in the file that uses it, or
// in a declaration file where such files are kept.
func (t *Target) isAmbient(name string, user *source.File) bool {
	if declaresAmbient(user, name) {
		return true
	}
	root := path.Dir(t.Bundle.Entry)
	for _, dir := range []string{".", "types", root, path.Join(root, "types"), path.Dir(user.Path)} {
		entries, _ := t.Bundle.Files.List(dir) // a folder that is not there declares nothing
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), ".d.ts") {
				continue
			}
			if file, err := t.Bundle.Files.Read(path.Join(dir, entry.Name())); err == nil && declaresAmbient(file, name) {
				return true
			}
		}
	}
	return false
}

// declaresAmbient looks for declare const name: T, and for the same within declare global { … }.
func declaresAmbient(file *source.File, name string) bool {
	for variable := range js.Of(file).Find(name, ":") {
		if variable.Previous().Is("const", "let", "var") && (variable.Skip(-2).Is("declare") || variable.Opener().Skip(-2).Starts("declare", "global")) {
			return true
		}
	}
	return false
}
