package installed

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// StateFile lists the plugins that are switched off.
const StateFile = "state.json"

// IsPluginsFolder reports whether a folder is the npm project into which Weavetab installs plugins.
func IsPluginsFolder(folder *files.FS) bool {
	const maxSize = 1 << 20 // bytes; this is asked outside the limits of a worker
	info, err := folder.Stat("package.json")
	return err == nil && info.Size() <= maxSize && folder.JSON("package.json").Get("name").Str() == "weavetab-plugins"
}

// OfPlugins describes the plugins folder. A dependency that is missing from it is a member too.
func OfPlugins(folder *files.FS, summaries []Summary) *Set {
	project, disabled := folder.JSON("package.json"), []*jsontree.Value(nil)
	if state := folder.JSON(StateFile); state != nil && len(state.Comments)+len(state.TrailingCommas) == 0 {
		disabled = state.Get("disabled").Elements()
	}
	set := &Set{Locate: func(m *Member, offer Offer) source.Span {
		file, err := folder.Read(path.Join(m.Folder, offer.File))
		if err != nil { // a link leads out of the folder
			return m.Span
		}
		start := file.Offset(offer.At)
		return file.Span(start, start+len(token().FindString(file.Text[start:])))
	}}
	for _, summary := range summaries {
		installedAs := strings.TrimPrefix(summary.Folder, "node_modules/")
		own, packageJSON := folder.JSON(summary.Folder+"/weavetab.json"), folder.JSON(summary.Folder+"/package.json")
		m := &Member{Summary: summary, Name: cmp.Or(packageJSON.Get("name").Str(), own.Get("name").Str(), installedAs)}
		m.Span = own.Get("name").Where().Or(project.Get("dependencies").Member(installedAs).KeySpan)
		m.Off = slices.ContainsFunc(disabled, func(name *jsontree.Value) bool { return name.Str() == m.Name })
		m.Aliases = host.Aliases(m.Name, own.Get("name").Str(), own.Get("displayName").Str(), path.Base(summary.Folder))
		set.Members = append(set.Members, m)
	}
	for _, dependency := range project.Get("dependencies").Entries() {
		if _, err := folder.Stat("node_modules/" + dependency.Key); errors.Is(err, fs.ErrNotExist) {
			set.Members = append(set.Members, &Member{Summary: Summary{Unread: "it is not in node_modules"}, Name: dependency.Key, Span: dependency.KeySpan})
		}
	}
	return set
}

var (
	token        = lazy.Regexp(`^["'\x60]?[\w.:/-]{0,128}["'\x60]?`)
	unsafeInName = lazy.Regexp(`[^A-Za-z0-9_.-]`)
)

// StorageFolder returns the name of the folder in which the host keeps a plugin's settings and files.
func StorageFolder(plugin string) string { return unsafeInName().ReplaceAllString(plugin, "_") }
