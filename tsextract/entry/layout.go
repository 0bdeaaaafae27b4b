package entry

import (
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundler"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/tsconfig"
)

// typeScriptOf gives the source extensions that compile to each output extension.
var typeScriptOf = map[string][]string{".js": {".ts", ".tsx"}, ".jsx": {".tsx"}, ".mjs": {".mts"}, ".cjs": {".cts"}}

var (
	usualOutDirs    = []string{"dist", "build", "lib", "out", "bin"}
	usualFormatDirs = []string{"esm", "cjs", "es", "mjs", "node"}
	usualSourceDirs = []string{"src", "source", "."}
)

// A Layout knows where one package keeps its source and its build output.
type Layout struct {
	TypeScript *tsconfig.Config
	// Bundler reads the bundlers' settings when it is first called.
	Bundler func() *bundler.Config

	files   *files.FS
	dir     string
	outDirs []string
}

// layouts holds those of one lint, by folder.
type layouts struct{ sync.Map }

// NewLayout returns the layout of the package in dir.
func NewLayout(fsys *files.FS, dir string) *Layout {
	layouts := files.Memo(fsys, func(*files.FS) *layouts { return &layouts{} })
	layout, ok := layouts.Load(dir)
	if !ok {
		layout, _ = layouts.LoadOrStore(dir, readLayout(fsys, dir))
	}
	return layout.(*Layout)
}

func readLayout(fsys *files.FS, dir string) *Layout {
	l := &Layout{TypeScript: tsconfig.Load(fsys, dir), files: fsys, dir: dir}
	l.Bundler = sync.OnceValue(func() *bundler.Config { return bundler.Load(fsys, dir) })
	l.outDirs = []string{l.TypeScript.OutDir}
	for _, usual := range usualOutDirs {
		l.outDirs = append(l.outDirs, path.Join(dir, usual))
	}
	return l
}

// Find returns the file to lint for a declared entry: its source, or else the entry itself.
func (l *Layout) Find(declared string) (string, bool) {
	if name, ok := l.Source(declared); ok {
		return name, true
	}
	if l.files.IsFile(declared) {
		return declared, true
	}
	// A bundler may give its output any name, and before the first build nothing records it.
	if l.IsOutput(declared) && !l.files.IsDir(path.Dir(declared)) {
		return l.withAnyExtension(path.Join(l.dir, "src/index"))
	}
	return "", false
}

// Source returns the file that a piece of build output is compiled from, whether or not it is built.
func (l *Layout) Source(built string) (string, bool) {
	extension := path.Ext(built)
	if extension != "" && typeScriptOf[extension] == nil {
		return "", false
	}
	for _, bundled := range l.Bundler().Entries {
		if bundled.Output == bundler.Stem(built) && bundled.Source != built {
			return bundled.Source, true
		}
	}
	for _, rest := range l.belowOutput(strings.TrimSuffix(built, extension)) {
		for _, dir := range l.sourceDirs() {
			// A script at the root is more often a shim for the build than its source.
			if name, ok := l.withAnyExtension(path.Join(dir, rest)); ok && name != built && (role.IsTypeScript(name) || path.Dir(name) != l.dir) {
				return name, true
			}
		}
	}
	return l.Beside(built)
}

// Beside returns the TypeScript file that an import of a ".js" name means.
func (l *Layout) Beside(name string) (string, bool) {
	extension := path.Ext(name)
	for _, replacement := range typeScriptOf[extension] {
		if candidate := strings.TrimSuffix(name, extension) + replacement; l.files.IsFile(candidate) {
			return candidate, true
		}
	}
	return "", false
}

// IsOutput reports whether a name lies in a folder that builds usually write to.
func (l *Layout) IsOutput(name string) bool { return len(l.belowOutput(name)) > 0 }

// belowOutput returns the ways to read a name as a path below an output folder.
func (l *Layout) belowOutput(name string) []string {
	var rests []string
	for _, dir := range l.outDirs {
		rest, ok := strings.CutPrefix(name, dir+"/")
		// A script in bin/ is written by hand unless the compiler is told to write there.
		if !ok || dir == "" || path.Base(dir) == "bin" && dir != l.TypeScript.OutDir && l.files.IsDir(dir) {
			continue
		}
		rests = append(rests, rest)
		if format, inner, ok := strings.Cut(rest, "/"); ok && slices.Contains(usualFormatDirs, format) {
			rests = append(rests, inner)
		}
	}
	return rests
}

func (l *Layout) sourceDirs() []string {
	var dirs []string
	if l.TypeScript.RootDir != "" {
		dirs = append(dirs, l.TypeScript.RootDir)
	}
	for _, dir := range usualSourceDirs {
		dirs = append(dirs, path.Join(l.dir, dir))
	}
	return dirs
}

func (l *Layout) withAnyExtension(stem string) (string, bool) {
	for _, extension := range role.ScriptExtensions {
		if l.files.IsFile(stem + extension) {
			return stem + extension, true
		}
	}
	return "", false
}
