package shipped

import (
	"io/fs"
	"path"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// A Read is one of a file or folder that an installed copy lacks.
type Read struct {
	Span    source.Span
	Name    string
	AtStart bool
	// Original is the file among the source that the build did not copy. If it is "", Verdict has the cause.
	Original string
	pack.Verdict
}

// judgeReads looks at the files that a module reads by a path from its own.
func (w *walk) judgeReads(name string, via route) {
	file, err := w.Files.Read(name)
	if err != nil {
		return
	}
	tokens := js.Of(file)
	if !tokens.Mentions("__dirname", "__filename") && !tokens.Has("import", ".", "meta") {
		return
	}
	if !via.entry.Exists {
		name = entry.OutputOf(name, via.entry.Source, via.entry.Path)
	}
	probed := map[node.Path]bool{}
	for _, probe := range node.PathUses(tokens, "existsSync", "accessSync", "access", "statSync", "stat") {
		probed[probe.Path] = true
	}
	for _, use := range node.PathUses(tokens, "readFileSync", "readFile", "createReadStream", "readdirSync", "readdir") {
		isCaught := use.Callee.IsInTry() || use.Callee.Next().Closer().Next().Starts(".", "catch")
		if use.Base != node.ModuleFile || use.IsPartial || probed[use.Path] || isCaught || !fs.ValidPath(use.From(name)) {
			continue
		}
		read := Read{Span: use.Callee.Span(), Name: use.From(name)}
		// Whether the failure of an asynchronous read ends the process is not known.
		read.AtStart = w.reached[stop{file.Path, true}] && use.Callee.RunsOnLoad() && strings.HasSuffix(use.Callee.Text(), "Sync")
		if w.lacks(&read, via) {
			w.unreadable = append(w.unreadable, read)
		}
	}
}

// lacks fills in why an installed copy lacks what is read, and reports whether it does.
func (w *walk) lacks(read *Read, via route) bool {
	if w.Files.IsFile(read.Name) {
		read.Verdict = w.List.Judge(read.Name)
		return !read.Packed && !strings.HasPrefix(read.Name, "node_modules/")
	}
	if entries, err := w.Files.List(read.Name); err == nil {
		for _, inside := range entries {
			read.Verdict = w.List.Judge(path.Join(read.Name, inside.Name()))
			if read.Packed || inside.IsDir() {
				return false
			}
		}
		return len(entries) > 0
	}
	// What is nowhere at all may be written by the code first.
	_, belowOutput, _ := strings.Cut(read.Name, "/")
	read.Original = path.Join("src", belowOutput)
	isBuildFinal := via.entry.Exists && w.Build.Pending.Value == nil || w.Build.Compiled && path.Ext(read.Name) != ".json" && path.Ext(read.Name) != ".js"
	return isBuildFinal && w.layout.IsOutput(read.Name) && w.Files.IsFile(read.Original)
}
