package pack

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// neverPacked applies afresh in every folder.
var neverPacked = sync.OnceValue(func() []pattern {
	return parsePatterns(
		".npmignore", ".gitignore", "**/{.git,.svn,.hg,CVS}", "**/{.git,.svn,.hg,CVS,.DS_Store,._*}/**",
		"/.lock-wscript", "/.wafpickle-*", "/build/config.gypi", "npm-debug.log", "**/.npmrc", ".*.swp",
		".DS_Store", "._*", "*.orig", "/archived-packages/**")
})

// A walker applies one packer's patterns, folder by folder.
type walker struct {
	fsys    *files.FS
	packer  string
	named   []string // as in rootRules
	folders map[string]*folder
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

func newWalker(fsys *files.FS, packer string, patterns []pattern) *walker {
	root := &folder{patterns: patterns, entered: Verdict{Packed: true}}
	return &walker{fsys: fsys, packer: packer, folders: map[string]*folder{".": root}}
}

func (w *walker) judge(name string) Verdict {
	if resolved, err := w.fsys.Resolve(name); err == nil && resolved != name || strings.Contains(name, "*") || strings.HasPrefix(name, "../") {
		return Verdict{}
	}
	parent := w.folder(path.Dir(name))
	if !parent.entered.Packed {
		return parent.entered
	}
	return parent.judge(segmentsOf(name), false)
}

func (w *walker) folder(name string) *folder {
	if known, ok := w.folders[name]; ok {
		return known
	}
	parent, segments := w.folder(path.Dir(name)), segmentsOf(name)
	f := &folder{parent: parent, depth: len(segments), entered: parent.entered}
	w.folders[name] = f
	if f.entered.Packed {
		f.entered = parent.judge(segments, true)
	}
	if !f.entered.Packed {
		return f
	}
	f.wanted = parent.judge(segments, false).Packed || parent.judge(append(segments, ""), false).Packed
	if w.packer == mcpb {
		return f // it reads no ignore file below the root
	}
	f.patterns = slices.Concat(neverPacked(), ignoreFile(w.fsys, name), parsePatterns("/.git"))
	// npm 11 shields a named file from an ignore file beside it only in a top-level folder.
	for _, named := range w.named {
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
		verdict = f.parent.judge(segments, isFolder)
		if !verdict.Packed && !f.wanted {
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
func ignoreFile(fsys *files.FS, dir string) []pattern {
	file, err := fsys.Read(path.Join(dir, ".npmignore"))
	if err != nil {
		if file, err = fsys.Read(path.Join(dir, ".gitignore")); err != nil {
			return nil
		}
	}
	return patternsIn(file)
}

func patternsIn(file *source.File) []pattern {
	var patterns []pattern
	for line := range file.LineCount() {
		span := file.Line(line + 1)
		patterns = appendPattern(patterns, span.Text(), span)
	}
	return patterns
}

func segmentsOf(name string) []string { return strings.Split(strings.ToLower(name), "/") }
