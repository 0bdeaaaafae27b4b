// Package pack works out which files "npm pack" would put in a tarball, and why, without npm.
//
// npm's rules only resemble Git's: they ignore case, know braces and groups, and let an ignore file in
// a subfolder overrule the "files" list. npm 11 reads that list as an ignore file turned around, and
// npm 12 as globs from the root. Bundled dependencies are not listed.
package pack

import (
	"path"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// The packers, as messages name them.
const (
	NPM11 = "npm 11"
	NPM12 = "npm 12"
	mcpb  = "mcpb"
)

// A Verdict says whether a file is packed.
type Verdict struct {
	// Packed says that every packer takes the file.
	Packed bool
	// OnlyBy names the packer that leaves the file out, when another takes it.
	OnlyBy string
	// Cause is the deciding line of an ignore file, entry of "files", or "files" itself. It is
	// nowhere when npm's own rules decide.
	Cause source.Span
}

// A List is what would be packed from one folder. It is not safe for concurrent use.
type List struct {
	fsys    *files.FS
	walkers []*walker // none when the files are already packed
}

// New returns the list of a package folder under npm 11 and 12.
func New(fsys *files.FS, packageJSON *jsontree.Value) *List {
	return Under(fsys, packageJSON, NPM12, NPM11)
}

// Under is New for some versions of npm.
func Under(fsys *files.FS, packageJSON *jsontree.Value, packers ...string) *List {
	list, inherited := &List{fsys: fsys}, workspacePatterns(fsys)
	for _, packer := range packers {
		rules := readRootRules(fsys, packageJSON, packer)
		if rules.listed == nil {
			rules.listed = ignoreFile(fsys, ".")
		}
		w := newWalker(fsys, packer, slices.Concat(neverPacked(), inherited, rules.listed, rules.strict))
		w.named = rules.named
		list.walkers = append(list.walkers, w)
	}
	return list
}

// ForBundle returns the list of "mcpb pack", which knows neither "files" nor .gitignore. Dependencies are not listed.
func ForBundle(fsys *files.FS) *List {
	patterns := parsePatterns("node_modules", ".git", ".env*", ".npmrc", ".yarn", "*.log", "*.map", "*.d.ts", "*.mcpb", "{package-lock,tsconfig}.json", "yarn.lock")
	if file, err := fsys.Read(".mcpbignore"); err == nil {
		patterns = append(patterns, patternsIn(file)...)
	}
	return &List{fsys: fsys, walkers: []*walker{newWalker(fsys, mcpb, patterns)}}
}

// Unpacked returns the list of files that came out of an archive: all of them.
func Unpacked(fsys *files.FS) *List { return &List{fsys: fsys} }

// Judge decides about a file, which need not exist yet.
func (l *List) Judge(name string) Verdict {
	worst, isPackedByAny := Verdict{Packed: true}, false
	for _, w := range l.walkers {
		verdict := w.judge(name)
		isPackedByAny = isPackedByAny || verdict.Packed
		if worst.Packed {
			worst = verdict
			worst.OnlyBy = w.packer
		}
	}
	if worst.Packed || !isPackedByAny {
		worst.OnlyBy = ""
	}
	return worst
}

// Files returns the files that exist and that some packer takes, each folder's in order of name.
func (l *List) Files() []string { return l.appendFiles(nil, ".") }

func (l *List) appendFiles(found []string, dir string) []string {
	entries, _ := l.fsys.List(dir) // npm fails by itself on a folder that it cannot read
	for _, entry := range entries {
		switch name := path.Join(dir, entry.Name()); {
		case entry.IsDir() && l.any(func(w *walker) bool { return w.folder(name).entered.Packed }):
			found = l.appendFiles(found, name)
		case entry.Type().IsRegular() && l.any(func(w *walker) bool { return w.judge(name).Packed }):
			found = append(found, name)
		}
	}
	return found
}

func (l *List) any(takes func(*walker) bool) bool {
	return len(l.walkers) == 0 || slices.ContainsFunc(l.walkers, takes)
}
