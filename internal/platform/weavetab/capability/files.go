package capability

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// ownFolders begin the paths that lie in the plugin's storage or package.
var ownFolders = []string{"ctx.storage", "ctx.pluginDir", "import.meta", "__dirname", "__filename"}

// chosenFolders begin those that the agent or the user chooses, and which may therefore lie anywhere.
var chosenFolders = []string{behavior.Arguments, "ctx.config", behavior.HostConfig, "process.env"}

func (s *surveyor) touchFiles(use *behavior.Use) {
	_, function := behavior.Split(strings.TrimSuffix(use.Path, "Sync"))
	for i, target := range use.Targets {
		touch, asked := *use, demand{needs: []string{writeFiles}}
		switch {
		case slices.Contains(anyAccess, function):
			asked.needs = []string{readFiles, writeFiles}
		case use.Effect == behavior.ReadsFile, i == 0 && slices.Contains(copies, function):
			touch.Effect, asked.needs = behavior.ReadsFile, []string{readFiles}
		case function == "open": // for writing, and with "+" also for reading
			asked.excuses = []string{readFiles}
		}
		for _, file := range withoutHomeFallback(present(target)) {
			scope, isOutside := s.placeOf(file)
			if at, ok := scope.(place); ok {
				at.folder = slices.Contains(folderAccess, function) || slices.Contains(anyAccess, function)
				scope = at
			}
			if isOutside {
				s.addScoped(&touch, asked, scope, file)
			} else {
				s.addScoped(&touch, asked.excused(), scope, file)
			}
		}
	}
}

// withoutHomeFallback leaves out the other side of process.env.HOME || ".", which is never taken.
func withoutHomeFallback(paths behavior.Value) behavior.Value {
	if !slices.ContainsFunc(paths, func(p behavior.Shape) bool { return len(p.Pieces) > 0 && p.Pieces[0].Path == "process.env.HOME" }) {
		return paths
	}
	return slices.DeleteFunc(paths, func(p behavior.Shape) bool {
		return len(p.Pieces) > 0 && (p.Pieces[0].Path == "" || p.Pieces[0].Path == "process.cwd()")
	})
}

// placeOf returns where a path leads, and whether that is known to be outside the plugin's own folders.
func (s *surveyor) placeOf(name behavior.Shape) (scope Scope, isOutside bool) {
	pieces := name.Pieces
	if name.Kind == behavior.Opaque {
		pieces = []behavior.Piece{{Path: name.Path}}
	}
	if len(pieces) == 0 {
		return anything{}, false
	}
	origin, rest := pieces[0].Path, behavior.Shape{Pieces: pieces[1:]}
	start, open := pieces[0].Constant, len(pieces) > 1
	if origin != "" {
		folder, isKnown := folderOf(origin)
		switch {
		case startsWithAny(origin, ownFolders):
			if strings.Contains(rest.Pattern(Any), "..") || len(rest.Pieces) > 1 {
				return anything{}, false // it may climb out
			}
			return ownFolder{}, false
		case !isKnown:
			return anything{}, startsWithAny(origin, chosenFolders)
		}
		start, open = folder+rest.Prefix(), slices.ContainsFunc(rest.Pieces, func(p behavior.Piece) bool { return p.Path != "" })
	}
	at, ok := newPlace(strings.TrimPrefix(start, "file://"), open)
	switch {
	case !ok:
		return anything{}, true
	case strings.HasPrefix(at.stem, storage):
		return ownFolder{}, false
	case strings.HasPrefix(start, path.Dir(s.folder)), strings.HasPrefix(at.stem, s.folder):
		// While loading, the package's folder is also the working directory, so this may be either.
		return anything{}, false
	default:
		return at, true
	}
}

func folderOf(origin behavior.Path) (string, bool) {
	for folder, spellings := range folderSpellings {
		if slices.Contains(spellings, origin) {
			return folder, true
		}
	}
	return ".", origin == "process.cwd()"
}

func startsWithAny(api behavior.Path, starts []string) bool {
	return slices.ContainsFunc(starts, func(start string) bool { return startsWith(api, start) })
}
