package capability

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// Survey collects what the roots of an analysis can do. Folder is where evaluation took the package to be.
func Survey(analysis *behavior.Analysis, code *model.Code, folder string) *Usage {
	s := &surveyor{folder: folder, dependencies: dependencies(code), steered: map[string][]BlindSpot{}}
	s.suspected = sync.OnceValue(func() map[string]bool { return suspect(analysis.Unreached()) })
	if !code.Complete() {
		s.blind(nil, nil, "not all of the code could be evaluated")
	}
	for _, root := range analysis.Roots {
		if root.Incomplete {
			s.trail = &behavior.Trail{Root: root}
			s.blind(nil, nil, "%s could not be followed to its end", root)
		}
	}
	behavior.Walk(analysis.Roots, func(trail *behavior.Trail, body *behavior.Body) {
		s.trail = trail
		for _, use := range body.Uses {
			s.call(use)
		}
		for _, read := range body.Reads {
			s.read(read)
		}
		for _, escape := range body.Escapes {
			if categories := powersOf(escape.What); categories != nil {
				s.blind(categories, escape.Site, "%s is handed to code that cannot be followed", escape.What)
			}
		}
	})
	for _, setting := range steeringSettings {
		if slices.ContainsFunc(s.Uses, func(use *Use) bool { return use.touches(setting.category) && use.Scope.Entry() != "" }) {
			s.Blind = append(s.Blind, s.steered[setting.category]...)
		}
	}
	return &s.Usage
}

type surveyor struct {
	Usage
	folder       string
	dependencies map[string]bool
	// steered holds the blind spots that count only if something in their category is used.
	steered map[string][]BlindSpot
	trail   *behavior.Trail
}

// dependencies returns the imports that may be packages, and that could reach a host or a file.
func dependencies(code *model.Code) map[string]bool {
	found := map[string]bool{}
	for _, imported := range code.Imports {
		if imported.Target == "" && !IsInert(imported.Specifier) && !strings.HasPrefix(imported.Specifier, "node:") {
			found[behavior.RootOf(imported.Specifier)] = true
		}
	}
	return found
}

// IsInert reports whether an import is of a dependency that reaches nothing by itself.
func IsInert(specifier string) bool {
	return slices.ContainsFunc(inert, func(name string) bool { return strings.HasPrefix(specifier+"/", name+"/") })
}

func (s *surveyor) read(read *behavior.Read) {
	switch api := read.Of + "." + read.Name; {
	case read.Of == "process.env":
		s.noteSetting(read)
	case read.Of == "ctx.config":
		s.add(&Use{API: read.Of, Site: read.Site}, demand{needs: []string{readConfig}})
		s.noteSetting(read)
	case api == "ctx.config", read.Of == behavior.HostConfig:
		s.add(&Use{API: api}, demand{excuses: []string{readConfig}})
	case api == "ctx.pluginDir":
		s.excuse("ctx.storage.getPath")
	case read.Of != "ctx.desktop":
		s.excuse(api) // a method that is taken may be called out of sight
	}
}

// noteSetting keeps a setting that may name a host or a folder. Handlers see only its default, when
// it is read while loading.
func (s *surveyor) noteSetting(read *behavior.Read) {
	if role := s.trail.Root.Role; role != behavior.Module && role != behavior.OnLoad {
		return
	}
	for _, setting := range steeringSettings {
		if setting.name().MatchString(read.Name) {
			reason := fmt.Sprintf("%s.%s may change what is reached", read.Of, read.Name)
			spot := BlindSpot{Categories: []string{setting.category}, Reason: reason, Site: read.Site, Trail: s.trail, Cause: Setting}
			s.steered[setting.category] = append(s.steered[setting.category], spot)
		}
	}
}

// excuse records an API that may be called.
func (s *surveyor) excuse(api behavior.Path) {
	if asked, ok := demandOf(api); ok {
		s.add(&Use{API: api}, asked.excused())
	}
}

func (s *surveyor) addScoped(use *behavior.Use, asked demand, scope Scope, target behavior.Shape) {
	s.add(&Use{API: use.Path, Site: use.Site, Effect: use.Effect, Scope: scope, Origin: target.Site, Target: target}, asked)
}

func (s *surveyor) add(use *Use, asked demand) {
	use.Trail, use.Needs, use.Excuses = s.trail, asked.needs, asked.excuses
	if use.Scope == nil {
		use.Scope = whole{}
	}
	s.Uses = append(s.Uses, use)
}

func (s *surveyor) blind(categories []string, site behavior.Site, format string, values ...any) *BlindSpot {
	s.Blind = append(s.Blind, BlindSpot{Categories: categories, Reason: fmt.Sprintf(format, values...), Site: site, Trail: s.trail})
	return &s.Blind[len(s.Blind)-1]
}
