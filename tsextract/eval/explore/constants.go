package explore

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var (
	undefinedName = lazy.Regexp(`ReferenceError: ([\w$]+) is not defined`)
	// constantStyle is how the manuals of bundlers spell the constants that they define.
	constantStyle = lazy.Regexp(`^__[A-Z][A-Z0-9_]*__$`)
)

// giveConstant makes an unknown value of a global that the run died without, if the build may define it.
func (l *launcher) giveConstant() bool {
	failure := l.last.Failure
	match := undefinedName().FindStringSubmatch(failure.Message)
	if match == nil || !l.MayDefine || !failure.Span.IsValid() || l.Bundle.Layout.IsOutput(failure.Span.File.Path) {
		return false
	}
	name, launch := match[1], l.last.Launch
	if slices.Contains(launch.Constants, name) || !constantStyle().MatchString(name) && !l.isAmbient(name, failure.Span.File) {
		return false
	}
	launch.Constants = append(slices.Clip(launch.Constants), name)
	l.try(l.last.Program, launch, true)
	return true
}

// isAmbient reports whether a variable is declared for the compiler alone: in the file that uses it, or
// in a declaration file where such files are kept.
func (t *Target) isAmbient(name string, user *source.File) bool {
	declaration := regexp.MustCompile(`\bdeclare\s+(?:global\s*\{[^}]*\b)?(?:const|let|var)\s+` + regexp.QuoteMeta(name) + `\s*:`)
	if declaration.MatchString(user.Text) {
		return true
	}
	root := path.Dir(t.Bundle.Entry)
	for _, dir := range []string{".", "types", root, path.Join(root, "types"), path.Dir(user.Path)} {
		entries, _ := t.Bundle.Files.List(dir) // a folder that is not there declares nothing
		for _, entry := range entries {
			if !strings.HasSuffix(entry.Name(), ".d.ts") {
				continue
			}
			if file, err := t.Bundle.Files.Read(path.Join(dir, entry.Name())); err == nil && declaration.MatchString(file.Text) {
				return true
			}
		}
	}
	return false
}
