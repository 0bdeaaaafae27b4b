package path

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/rules/internal/exposure"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "path/outside-storage",
	Severity:  rule.Error,
	Platforms: model.Weavetab,
	Summary:   "A literal path leaves the plugin's storage",
	Explanation: "`getPath`, `getJSON`, `setJSON` and `list` throw for a path outside the plugin's own folder. " +
		"Nothing checks what is joined onto the result of `getPath` or onto `ctx.pluginDir`: such a path reaches the " +
		"files of the host and of other plugins, and is a warning.",
	Weakness: rule.Weakness{CWE: 22, Score: 5.5},
	Bad:      exposure.Example("", "text", `await ctx.storage.setJSON("../shared/note.json", { text });`),
	Good:     exposure.Example("", "text", `await ctx.storage.setJSON("shared/note.json", { text });`),
	Needs:    rule.Needs(analyzers.Flow, analyzers.Code),
	Check: func(pass *rule.Pass) {
		for _, stored := range storagePaths(pass) {
			if !stored.escapes(folderOf(rule.Get(pass, analyzers.Code).Plugin)) {
				continue
			}
			problem := rule.Problem{
				Span:    stored.use.Site.Span(),
				Message: fmt.Sprintf("%q is outside the plugin's storage, so %s always throws", stored.shown, stored.use.Path),
				Help:    "give a path inside the storage folder, relative to it",
				Related: stored.related(),
			}
			if stored.use.Effect != behavior.NoEffect {
				problem.Severity = rule.Warning
				problem.Message = fmt.Sprintf("%q climbs out of the plugin's storage, to files of the host or of other plugins", stored.shown)
				problem.Help = "pass the whole path to ctx.storage.getPath, which keeps it inside"
			}
			pass.Report(problem)
		}
	},
})

// hostFiles are what the host keeps in a plugin's folder, and the call that is meant for each.
var hostFiles = map[string]struct{ holds, call string }{
	"config.json":  {"the user's settings for the plugin", "ctx.storage.saveConfig"},
	"storage.json": {"everything saved with ctx.storage.set", "ctx.storage.set"},
}

var _ = rule.Declare(rule.Rule{
	ID:        "path/host-file",
	Severity:  rule.Warning,
	Platforms: model.Weavetab,
	Summary:   "The plugin overwrites a file that the host keeps in its storage",
	Explanation: "The host keeps the user's settings in `config.json`, and the key-value store in `storage.json`, " +
		"both in the plugin's storage folder. It protects neither, so a file of the same name replaces them.",
	Bad:   exposure.Example("", "text", `await ctx.storage.setJSON("config.json", { text });`),
	Good:  exposure.Example("", "text", `await ctx.storage.setJSON("notes/config.json", { text });`),
	Needs: rule.Needs(analyzers.Flow),
	Check: func(pass *rule.Pass) {
		for _, stored := range storagePaths(pass) {
			name := path.Clean(stored.known)
			if file, ok := hostFiles[name]; ok && stored.isWhole && stored.isWritten {
				pass.Report(rule.Problem{
					Span:    stored.use.Site.Span(),
					Message: fmt.Sprintf("writing %q replaces %s, which the host keeps there", name, file.holds),
					Help:    "choose another file name, or call " + file.call,
					Related: stored.related(),
				})
			}
		}
	},
})

var (
	storageMethods = []behavior.Path{"ctx.storage.getPath", "ctx.storage.getJSON", "ctx.storage.setJSON", "ctx.storage.list"}
	storageFolders = []behavior.Path{"ctx.storage.getPath()", "ctx.pluginDir"}
)

// A storagePath is a path from the plugin's storage folder, as far as it is literal.
type storagePath struct {
	use                *behavior.Use
	made               behavior.Site
	known, shown       string
	isWhole, isWritten bool
}

func storagePaths(pass *rule.Pass) (found []storagePath) {
	behavior.Walk(rule.Get(pass, analyzers.Flow).Roots, func(_ *behavior.Trail, body *behavior.Body) {
		for _, use := range body.Uses {
			// A span is looked up in the source map, and few uses have a path.
			if paths := storagePathsOf(use); len(paths) > 0 && use.Site.Span().IsValid() {
				found = append(found, paths...)
			}
		}
	})
	return found
}

func storagePathsOf(use *behavior.Use) (found []storagePath) {
	add := func(shape behavior.Shape, isWritten bool) {
		_, isWhole := shape.Constant()
		found = append(found, storagePath{use, shape.Site, shape.Prefix(), shape.Pattern("…"), isWhole, isWritten})
	}
	if slices.Contains(storageMethods, use.Path) && len(use.Arguments) > 0 {
		for _, shape := range use.Arguments[0] {
			add(shape, use.Path == "ctx.storage.setJSON")
		}
	}
	if use.Effect != behavior.ReadsFile && use.Effect != behavior.WritesFile {
		return found
	}
	for i, target := range use.Targets {
		for _, shape := range target {
			if len(shape.Pieces) < 2 || !slices.Contains(storageFolders, shape.Pieces[0].Path) || !strings.HasPrefix(shape.Pieces[1].Constant, "/") {
				continue
			}
			shape.Pieces = slices.Clone(shape.Pieces[1:])
			shape.Pieces[0].Constant = strings.TrimLeft(shape.Pieces[0].Constant, "/")
			add(shape, use.Effect == behavior.WritesFile && i == len(use.Targets)-1)
		}
	}
	return found
}

// folderOf returns the name that the host gives to a plugin's storage folder.
func folderOf(plugin *model.Plugin) string {
	var name string
	if plugin != nil {
		name = plugin.Fields.Get("name").Str()
	}
	return installed.StorageFolder(cmp.Or(name, "?"))
}

func (s storagePath) escapes(folder string) bool {
	known := s.known
	if !s.isWhole {
		known, _ = path.Split(known) // the last segment goes on
	}
	return path.IsAbs(known) || !strings.HasPrefix(path.Join(folder, known)+"/", folder+"/")
}

func (s storagePath) related() []rule.Related {
	return []rule.Related{{Span: s.made.Span(), Message: "the path is written here"}}
}
