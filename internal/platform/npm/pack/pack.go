// Package pack works out which files "npm pack" would put in a tarball, and why, without npm.
//
// It follows npm 11, whose rules only resemble Git's: they ignore case, know braces and groups, and
// let an ignore file in a subfolder overrule the "files" list. Bundled dependencies are not listed.
package pack

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// neverPacked applies afresh in every folder.
var neverPacked = sync.OnceValue(func() []pattern {
	return parsePatterns(
		".npmignore", ".gitignore", "**/{.git,.svn,.hg,CVS}", "**/{.git,.svn,.hg,CVS,.DS_Store,._*}/**",
		"/.lock-wscript", "/.wafpickle-*", "/build/config.gypi", "npm-debug.log", "**/.npmrc", ".*.swp",
		".DS_Store", "._*", "*.orig", "/archived-packages/**")
})

// A Verdict says whether a file is packed.
type Verdict struct {
	Packed bool
	// Cause is the deciding line of an ignore file, entry of "files", or "files" itself. It is
	// nowhere when npm's own rules decide.
	Cause source.Span
}

// A List is what npm would pack from one folder. It is not safe for concurrent use.
type List struct {
	fsys    *files.FS
	named   []string
	folders map[string]*folder // nil when the files are already packed
}

type folder struct {
	parent   *folder
	depth    int
	patterns []pattern // the last match decides
	entered  Verdict
	// wanted says that the folder itself is included, not merely entered for something inside it.
	// Only then can its own patterns take back what those above leave out.
	wanted bool
}

// New returns the list of a package folder.
func New(fsys *files.FS, packageJSON *jsontree.Value) *List {
	rules := readRootRules(fsys, packageJSON)
	list := &List{fsys: fsys, named: rules.named}
	if rules.listed == nil {
		rules.listed = list.ignoreFile(".")
	}
	patterns := slices.Concat(neverPacked(), list.workspacePatterns(), rules.listed, rules.strict)
	root := &folder{patterns: patterns, entered: Verdict{Packed: true}}
	list.folders = map[string]*folder{".": root}
	return list
}

// Unpacked returns the list of files that came out of a tarball: all of them.
func Unpacked(fsys *files.FS) *List { return &List{fsys: fsys} }

// Judge decides about a file, which need not exist yet.
func (l *List) Judge(name string) Verdict {
	if l.folders == nil {
		return Verdict{Packed: true}
	}
	if resolved, err := l.fsys.Resolve(name); err == nil && resolved != name || strings.Contains(name, "*") || strings.HasPrefix(name, "../") {
		return Verdict{}
	}
	parent := l.folder(path.Dir(name))
	if !parent.entered.Packed {
		return parent.entered
	}
	return parent.judge(segmentsOf(name), false)
}

// Files returns the packed files that exist, each folder's in order of name.
func (l *List) Files() []string { return l.appendFiles(nil, ".") }

func (l *List) appendFiles(found []string, dir string) []string {
	entries, _ := l.fsys.List(dir) // npm fails by itself on a folder that it cannot read
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name()); {
		case entry.IsDir() && (l.folders == nil || l.folder(name).entered.Packed):
			found = l.appendFiles(found, name)
		case entry.Type().IsRegular() && l.Judge(name).Packed:
			found = append(found, name)
		}
	}
	return found
}

func (l *List) folder(name string) *folder {
	if known, ok := l.folders[name]; ok {
		return known
	}
	parent, segments := l.folder(path.Dir(name)), segmentsOf(name)
	f := &folder{parent: parent, depth: len(segments), entered: parent.entered}
	l.folders[name] = f
	if f.entered.Packed {
		f.entered = parent.judge(segments, true)
	}
	if !f.entered.Packed {
		return f
	}
	f.wanted = parent.judge(segments, false).Packed || parent.judge(append(segments, ""), false).Packed
	f.patterns = slices.Concat(neverPacked(), l.ignoreFile(name), parsePatterns("/.git"))
	// npm shields a named file from an ignore file beside it only in a top-level folder.
	for _, named := range l.named {
		if f.depth == 1 && path.Dir(named) == name {
			f.patterns = appendPattern(f.patterns, "!"+path.Base(named), source.Span{})
		}
	}
	return f
}

// judge takes the segments of a path from the package root.
func (f *folder) judge(segments []string, isFolder bool) Verdict {
	verdict := Verdict{Packed: true}
	if f.parent != nil {
		if verdict = f.parent.judge(segments, isFolder); !verdict.Packed && !f.wanted {
			return verdict
		}
	}
	q := newQuery(segments[f.depth:], isFolder)
	for i := range f.patterns {
		if p := &f.patterns[i]; p.includes != verdict.Packed && p.matches(q) {
			verdict = Verdict{Packed: p.includes, Cause: p.span}
		}
	}
	return verdict
}

// ignoreFile reads a folder's .npmignore, or failing that its .gitignore.
func (l *List) ignoreFile(dir string) []pattern {
	file, err := l.fsys.Read(path.Join(dir, ".npmignore"))
	if err != nil {
		if file, err = l.fsys.Read(path.Join(dir, ".gitignore")); err != nil {
			return nil
		}
	}
	var patterns []pattern
	for line := range file.LineCount() {
		span := file.Line(line + 1)
		patterns = appendPattern(patterns, span.Text(), span)
	}
	return patterns
}

func segmentsOf(name string) []string { return strings.Split(strings.ToLower(name), "/") }
